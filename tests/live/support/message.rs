//! A line from the server, read without any of the bot's own code.

#[derive(Clone, Debug)]
pub struct Message {
    /// The sender's nick, or the server's name.
    pub from: String,
    pub command: String,
    pub params: Vec<String>,
}

impl Message {
    pub fn parse(line: &str) -> Self {
        let (source, rest) = match line.strip_prefix(':') {
            Some(line) => line.split_once(' ').unwrap(),
            None => ("", line),
        };
        let (words, trailing) = match rest.split_once(" :") {
            Some((words, trailing)) => (words, Some(trailing)),
            None => (rest, None),
        };
        let mut words = words.split_whitespace().chain(trailing).map(str::to_owned);
        Self {
            from: source.split('!').next().unwrap().to_owned(),
            command: words.next().unwrap(),
            params: words.collect(),
        }
    }

    /// Empty if there are too few.
    pub fn param(&self, index: usize) -> &str {
        self.params.get(index).map_or("", String::as_str)
    }

    /// Whether `nick` said this, to a channel or in private.
    pub fn is_said_by(&self, nick: &str) -> bool {
        self.from == nick && matches!(self.command.as_str(), "PRIVMSG" | "NOTICE")
    }

    /// The last parameter as a person reads it, without colour, emphasis or special spaces.
    pub fn text(&self) -> String {
        let mut rest = self.params.last().map_or("", String::as_str);
        let mut text = String::new();
        while let Some(character) = rest.chars().next() {
            rest = &rest[character.len_utf8()..];
            match character {
                '\x03' => rest = after_colours(rest),
                '\x02' | '\x0f' | '\x11' | '\x16' | '\x1d' | '\x1e' | '\x1f' | '\u{200b}' => {}
                '\u{a0}' => text.push(' '),
                _ => text.push(character),
            }
        }
        text
    }
}

fn after_colours(text: &str) -> &str {
    let Some(rest) = after_number(text) else { return text };
    rest.strip_prefix(',').and_then(after_number).unwrap_or(rest)
}

fn after_number(text: &str) -> Option<&str> {
    let digits = text.bytes().take(2).take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| &text[digits..])
}
