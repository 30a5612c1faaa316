//! Reads what it can from a RON text that has slips in it, which the parser refuses as a whole.
//!
//! The text is cut into its `name: value` settings, whatever stands between them. Each is then given
//! to the parser, together with those that it has accepted so far.

/// No real file has more, and each costs a parse.
const MAX_SETTINGS: usize = 300;
const MAX_DEPTH: usize = 8;

/// A group that holds settings: its name, and its opening bracket.
type Group<'a> = (&'a str, char);

#[derive(Clone)]
struct Setting<'a> {
    groups: Vec<Group<'a>>,
    name: &'a str,
    value: String,
    line: usize,
}

pub(super) struct Skipped<E> {
    /// With its groups, as in `mouse.invert_y`.
    pub name: String,
    pub line: usize,
    pub error: E,
}

/// What the good settings mean, and which were skipped. `None` if there are no good ones.
pub(super) fn read<'a, T, E>(
    text: &'a str,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Option<(T, Vec<Skipped<E>>)> {
    let (settings, has_unclosed_group) = settings(&tokens(text));
    let mut accepted = Vec::new();
    let mut skipped = Vec::new();
    let mut meaning = None;
    for setting in settings {
        let mut accept = |setting: Setting<'a>| -> Result<(), E> {
            accepted.push(setting);
            match parse(&print(&accepted)) {
                Ok(value) => meaning = Some(value),
                Err(error) => {
                    accepted.pop();
                    return Err(error);
                }
            }
            Ok(())
        };
        let Err(error) = accept(setting.clone()) else { continue };
        // After a missing bracket, a setting seems to be in a group that it is not in.
        let is_accepted_outside = |index: usize| {
            let mut outside = setting.clone();
            outside.groups.remove(index);
            accept(outside).is_ok()
        };
        if !(has_unclosed_group && (0..setting.groups.len()).rev().any(is_accepted_outside)) {
            let names: Vec<&str> =
                setting.groups.iter().map(|it| it.0).chain([setting.name]).collect();
            skipped.push(Skipped { name: names.join("."), line: setting.line, error });
        }
    }
    Some((meaning?, skipped))
}

#[derive(Clone, Copy)]
struct Token<'a> {
    /// A bracket, a comma, a colon, or a run of anything else.
    text: &'a str,
    line: usize,
}

/// Leaves out spaces and comments.
fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_mark = |letter: char| "(){}[],;:=/".contains(letter);
    let mut tokens = Vec::new();
    let mut rest = text;
    let mut line = 1;
    while let Some(first) = rest.chars().next() {
        let is_comment = rest.starts_with("//") || rest.starts_with("/*");
        let length = match first {
            _ if rest.starts_with("//") => rest.find('\n'),
            _ if rest.starts_with("/*") => rest.find("*/").map(|end| end + 2).or(Some(2)),
            _ if is_mark(first) || first.is_whitespace() => Some(first.len_utf8()),
            _ => rest.find(|letter: char| is_mark(letter) || letter.is_whitespace()),
        };
        let (text, after) = rest.split_at(length.unwrap_or(rest.len()));
        if !is_comment && !first.is_whitespace() {
            tokens.push(Token { text, line });
        }
        line += text.matches('\n').count();
        rest = after;
    }
    tokens
}

fn is_word(token: &Token) -> bool {
    token.text.contains(char::is_alphanumeric)
}

/// Whether these tokens begin with `name:`, or with `name =` as people type it.
fn starts_setting(tokens: &[Token]) -> bool {
    matches!(tokens, [name, Token { text: ":" | "=", .. }, ..] if is_word(name))
}

/// Also returns whether a group is left open at the end.
fn settings<'a>(mut tokens: &[Token<'a>]) -> (Vec<Setting<'a>>, bool) {
    let mut settings = Vec::new();
    let mut groups: Vec<Group> = Vec::new();
    let mut brackets = 0;
    for token in tokens {
        brackets +=
            i32::from(matches!(token.text, "(" | "{")) - i32::from(matches!(token.text, ")" | "}"));
    }
    while settings.len() < MAX_SETTINGS && groups.len() < MAX_DEPTH {
        tokens = match tokens {
            [] => break,
            [name, _, after @ ..] if starts_setting(tokens) => match group_start(after) {
                Some((bracket, inside)) => {
                    groups.push((name.text, bracket));
                    inside
                }
                None => {
                    let (value, after) = after.split_at(value_length(after));
                    let value = value.iter().map(|it| it.text).collect::<Vec<_>>();
                    let value = join(&value).trim_end_matches([',', ';']).to_owned();
                    settings.push(Setting {
                        groups: groups.clone(),
                        name: name.text,
                        value,
                        line: name.line,
                    });
                    after
                }
            },
            [Token { text: ")" | "}", .. }, after @ ..] => {
                groups.pop();
                after
            }
            [_, after @ ..] => after,
        };
    }
    (settings, brackets > 0)
}

/// If a value is a group of settings: its bracket, and the tokens after that.
fn group_start<'a, 'b>(value: &'b [Token<'a>]) -> Option<(char, &'b [Token<'a>])> {
    // A type's name may come first.
    let has_name = value.first().is_some_and(is_word);
    let (bracket, inside) = value[usize::from(has_name)..].split_first()?;
    let bracket = ['(', '{'].into_iter().find(|it| bracket.text.starts_with(*it))?;
    starts_setting(inside).then_some((bracket, inside))
}

/// A value ends at the next setting, at the end of its group, or with its line's comma.
fn value_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        let ends_line = tokens.get(index + 1).is_some_and(|next| next.line > token.line);
        match token.text {
            _ if starts_setting(&tokens[index..]) => return index,
            "," if depth == 0 && ends_line => return index,
            ")" | "}" | "]" if depth == 0 => return index,
            ")" | "}" | "]" => depth -= 1,
            "(" | "{" | "[" => depth += 1,
            _ => {}
        }
    }
    tokens.len()
}

/// Only two words get a space between them.
fn join(tokens: &[&str]) -> String {
    let mut text = String::new();
    for token in tokens {
        if text.ends_with(char::is_alphanumeric) && token.starts_with(char::is_alphanumeric) {
            text.push(' ');
        }
        text += token;
    }
    text
}

/// A well-formed text of these settings, with each on a line of its own.
fn print(settings: &[Setting]) -> String {
    let closing = |(_, bracket): &Group| if *bracket == '(' { "),\n" } else { "},\n" };
    let mut text = "(\n".to_owned();
    let mut open: &[Group] = &[];
    for Setting { groups, name, value, .. } in settings {
        let shared = open.iter().zip(groups).take_while(|(a, b)| a == b).count();
        text.extend(open[shared..].iter().rev().map(closing));
        text.extend(groups[shared..].iter().map(|(name, bracket)| format!("{name}: {bracket}\n")));
        text += &format!("{name}: {value},\n");
        open = groups;
    }
    text.extend(open.iter().rev().map(closing));
    text + ")\n"
}
