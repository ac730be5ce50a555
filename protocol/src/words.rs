//! Numbers as a sentence has them.

/// "1 ship", "1,240 ships"
pub fn counted(count: u32, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "1,240"
pub fn grouped(count: u32) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// In the order of every triple of them.
pub const RESOURCES: [&str; 3] = ["metal", "crystal", "fuel"];

/// "4,000 metal, 900 fuel", without those of which there is none.
pub fn funds(amounts: [u32; 3]) -> String {
    let some = amounts.into_iter().zip(RESOURCES).filter(|&(amount, _)| amount > 0);
    let some: Vec<_> = some.map(|(amount, name)| format!("{} {name}", grouped(amount))).collect();
    if some.is_empty() { "nothing".into() } else { some.join(", ") }
}
