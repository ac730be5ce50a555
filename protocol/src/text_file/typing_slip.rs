//! Says in plain words why a line is not TOML, where the parser's own message would mislead.

/// The likely cause of a syntax error at `offset`, with the way out.
pub fn typing_slip(text: &str, offset: usize) -> Option<String> {
    let start = text.get(..offset)?.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next()?;
    let slip = if text.contains('\0') {
        "the file holds NUL bytes, as UTF-16 without a byte order mark does; save it as UTF-8"
    } else if line.contains('\r') {
        "a line ends with a carriage return alone; save the file with LF or CRLF line endings"
    } else if line.trim_start().starts_with("```") {
        "``` is left over from a chat or a web page; remove this line"
    } else if text[offset..].starts_with('\u{a0}') || before_text(line).contains('\u{a0}') {
        "this line has a no-break space, as web pages do; type a plain space in its place"
    } else if before_text(line).contains(['“', '”', '„', '‘', '’']) {
        "these are curly quotes; type \"straight quotes\" in their place"
    } else {
        return match line.split_once('=') {
            Some((key, _)) if offset <= start + key.len() => None,
            Some((key, value))
                if !value.trim_start().starts_with(['[', '{']) || value.contains("]:") =>
            {
                value_slip(key.trim(), value.trim())
            }
            None if line.trim_start().starts_with('[') => None,
            _ => item_slip(&text[..offset], &text[offset..]),
        };
    };
    Some(slip.into())
}

/// The part of a line in which no string or comment can have begun.
fn before_text(line: &str) -> &str {
    line.split(['"', '\'', '#']).next().unwrap_or_default()
}

/// For a line of the form `key = value`.
fn value_slip(key: &str, value: &str) -> Option<String> {
    let bare = value.split(" #").next().unwrap_or_default().trim();
    let is_address = bare.contains(':') || bare.matches('.').count() == 3;
    Some(match bare.to_ascii_lowercase().as_str() {
        _ if bare.contains('\\') => "put a path with backslashes in 'single quotes'".into(),
        _ if bare.is_empty() || bare.starts_with(['"', '\'', '#', '=']) => return None,
        "true" | "yes" | "on" => format!("a switch is true or false; write {key} = true"),
        "false" | "no" | "off" => format!("a switch is true or false; write {key} = false"),
        _ if bare.trim_start_matches(['-', '.']).starts_with(char::is_numeric) && !is_address => {
            format!("`{key}` cannot be {bare}; write a number like 0.5 or 10000, or text in quotes")
        }
        _ => format!("text needs quotes; write {key} = \"{bare}\""),
    })
}

/// For a value in a list or in an inline table, which begins between `before` and `rest`.
fn item_slip(before: &str, rest: &str) -> Option<String> {
    let item = rest.split([',', ']', '}', '#', '\n']).next()?.trim();
    let is_bare_word = before.trim_end().ends_with(['=', '[', ','])
        && item.starts_with(char::is_alphabetic)
        && !item.contains('=');
    is_bare_word.then(|| format!("text needs quotes; write \"{item}\""))
}
