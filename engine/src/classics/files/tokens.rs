//! The parts of a PGN or PDN file.

/// What may stand between the cells of a move.
pub(super) const JOINTS: [char; 9] = ['-', '–', '—', '−', '‑', 'x', 'х', '×', ':'];
/// In characters. Without a bound, each bracket of a long line would search all the rest of it.
const LONGEST_TAG: usize = 1000;
const RESULTS: [&str; 9] = ["1-0", "0-1", "1/2-1/2", "½-½", "1/2", "2-0", "0-2", "1-1", "*"];

#[derive(Debug, PartialEq)]
pub(super) enum Token {
    Tag(String, String),
    Comment(String),
    /// A comment that the file ends in.
    Unclosed,
    Open,
    Close,
    /// Without its number, but with marks such as `+` and `!?`.
    Move(String),
    Result,
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut rest, mut tokens) = (text.as_str(), Vec::new());
    loop {
        let trimmed =
            rest.trim_start_matches(|c: char| c.is_whitespace() || ['\u{feff}', '\u{1a}', '\u{200b}'].contains(&c));
        let Some(first) = trimmed.chars().next() else { return tokens };
        let after = &trimmed[first.len_utf8()..];
        let until = |end: char| after.split_once(end).unwrap_or((after, ""));
        rest = match first {
            '%' => until('\n').1,
            '{' if !after.contains('}') => {
                tokens.push(Token::Unclosed);
                ""
            }
            '{' | ';' => {
                let (comment, rest) = until(if first == '{' { '}' } else { '\n' });
                tokens.push(Token::Comment(comment.into()));
                rest
            }
            '[' => tag(after, &mut tokens),
            '(' | ')' => {
                tokens.push(if first == '(' { Token::Open } else { Token::Close });
                after
            }
            _ => {
                let length = after.find(|c: char| c.is_whitespace() || "{}();[$".contains(c)).unwrap_or(after.len());
                word(&trimmed[..first.len_utf8() + length], &mut tokens);
                &after[length..]
            }
        };
    }
}

/// Reads a tag after its bracket. It ends at a quote and a bracket, as many programs escape nothing.
fn tag<'a>(text: &'a str, tokens: &mut Vec<Token>) -> &'a str {
    let stop = text.char_indices().take(LONGEST_TAG).find(|&(_, symbol)| symbol == '\n');
    let line = stop.or_else(|| text.char_indices().nth(LONGEST_TAG)).map_or(text, |(end, _)| &text[..end]);
    let is_end = |&(at, _): &(usize, &str)| line[..at].trim_end().ends_with(['"', '”']);
    let end = line.match_indices(']').find(is_end).map(|(at, _)| at).or_else(|| line.find(']'));
    let (name, value) = line[..end.unwrap_or(line.len())].split_once(['"', '“']).unwrap_or_default();
    let value = value.trim_end().strip_suffix(['"', '”']).unwrap_or(value);
    if !name.trim().is_empty() {
        tokens.push(Token::Tag(name.trim().into(), value.replace("\\\"", "\"").replace("\\\\", "\\")));
    }
    &text[end.map_or(line.len(), |end| end + 1)..]
}

fn word(word: &str, tokens: &mut Vec<Token>) {
    if RESULTS.contains(&word.replace(['–', '—', '−', ':'], "-").as_str()) {
        return tokens.push(Token::Result);
    }
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let word =
        if after_digits.starts_with(['.', '…']) { after_digits.trim_start_matches(['.', '…']) } else { word };
    // A number with no dot is a move's number, unless it ends a move that was written with spaces, as in `9 - 13`.
    let is_joint = |c: char| JOINTS.contains(&c);
    if let Some(Token::Move(last)) = tokens.last_mut()
        && last.starts_with(|c: char| c.is_ascii_digit())
        && !word.is_empty()
        && (last.ends_with(is_joint) || word.starts_with(is_joint) && last.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return last.push_str(word);
    }
    if matches!(tokens.last(), Some(Token::Move(last)) if last.bytes().all(|byte| byte.is_ascii_digit())) {
        tokens.pop();
    }
    let is_move = word.contains(|c: char| c.is_alphanumeric() || c == '\u{fffd}') || word == "--";
    if is_move && !word.starts_with('$') && !["e.p.", "ep", "N", "TN"].contains(&word) {
        tokens.push(Token::Move(word.into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_is_looked_for_only_so_far() {
        let event = |length: usize| tokens(&format!("[Event \"a]{}\"]", "я".repeat(length))).remove(0);
        assert_eq!(event(980), Token::Tag("Event".into(), format!("a]{}", "я".repeat(980))));
        assert_eq!(event(1000), Token::Tag("Event".into(), "a".into()));
    }
}
