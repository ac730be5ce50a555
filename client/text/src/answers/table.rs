//! Tables in aligned columns.

use std::fmt;

/// The words list only the leading teams, and the viewer's.
pub(super) const LISTED_TEAMS: usize = 16;
/// A longer cell juts out of its column. `format!` panics on a width of over 65,535.
const WIDEST_COLUMN: usize = 120;

pub(super) fn resources([a, b, c]: [u32; 3]) -> String {
    format!("{a}/{b}/{c}")
}

/// Writes aligned columns, leaving out those with nothing in them. A heading that begins with `>`
/// is of a column of numbers.
pub(super) fn table<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> fmt::Result {
    let titles = headings.map(|heading| heading.trim_start_matches('>').to_owned());
    let rows: Vec<_> = [titles].into_iter().chain(rows).collect();
    let used = (0..N).filter(|&column| rows[1..].iter().any(|row| !row[column].is_empty()));
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count().min(WIDEST_COLUMN)).max();
    let columns: Vec<_> = used.map(|column| (column, width(column).unwrap_or(0))).collect();
    for row in &rows {
        let cell = |&(column, width): &(usize, usize)| match headings[column].starts_with('>') {
            true => format!("{:>width$}  ", row[column]),
            false => format!("{:<width$}  ", row[column]),
        };
        writeln!(f, "{}", columns.iter().map(cell).collect::<String>().trim_end())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Fleets(String);

    impl fmt::Display for Fleets {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            table(f, ["Doing", "By"], [[self.0.clone(), "Ada".to_owned()]].into_iter())
        }
    }

    #[test]
    fn a_huge_cell_is_written_whole_and_widens_no_other() {
        let text = Fleets("x".repeat(70_000)).to_string();
        let lengths: Vec<_> = text.lines().map(str::len).collect();
        assert_eq!(lengths, [WIDEST_COLUMN + "  By".len(), 70_000 + "  Ada".len()]);
    }
}
