//! Takes the formatting out of what people type.

pub fn strip_formatting(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match c {
            '\x03' => rest = after_colours(rest, 2, u8::is_ascii_digit),
            '\x04' => rest = after_colours(rest, 6, u8::is_ascii_hexdigit),
            '\t' => plain.push(' '),
            _ if c.is_control() => {}
            _ => plain.push(c),
        }
    }
    plain
}

/// Skips a foreground, and a background if one follows it.
fn after_colours(text: &str, width: usize, is_digit: fn(&u8) -> bool) -> &str {
    let digits = |text: &str| text.bytes().take(width).take_while(is_digit).count();
    let foreground = digits(text);
    let rest = &text[foreground..];
    match rest.strip_prefix(',') {
        Some(background) if foreground > 0 && digits(background) > 0 => {
            &background[digits(background)..]
        }
        _ => rest,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_formatting_goes() {
        for (typed, plain) in [
            ("\x02\x1d\x1f\x1e\x11\x16!spin\x0f", "!spin"),
            ("\x0399,99t", "t"),
            ("\x03041,000", "1,000"),
            ("\x034,x \x03,5", ",x ,5"),
            ("\x04FF0000,00ff00é\x04", "é"),
        ] {
            assert_eq!(strip_formatting(typed), plain);
        }
    }
}
