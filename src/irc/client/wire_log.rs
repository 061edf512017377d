//! The wire as the `trace` level shows it: without secrets, and without what people type, which
//! may be the answer to a puzzle that others have yet to solve.

use crate::irc::config::Network;
use crate::irc::wire::{Message, Verb};

/// `is_ours`: the bot sent it, or it is the echo of that.
pub fn shown(line: &str, is_ours: bool, network: &Network) -> String {
    let Some(message) = Message::parse(line) else { return network.redact(line) };
    let hide = |secret: &str, kept: &str| {
        let start = line.trim_end().len().saturating_sub(secret.trim_end().len());
        format!("{}{kept}<hidden>", line.get(..start).unwrap_or_default())
    };
    let sets_key = |letters: &str| letters.contains('k');
    let shown = match (message.verb, message.numeric(), message.params.as_slice()) {
        (Verb::Word("PASS" | "AUTHENTICATE"), _, [text]) if !is_sasl_word(text) => hide(text, ""),
        (Verb::Word("PRIVMSG" | "NOTICE"), _, [target, text]) => {
            let is_public = is_ours && target.starts_with(['#', '&', '+', '!']);
            let is_servers = !is_ours && message.source.is_server();
            match text.split_once(' ') {
                _ if is_public || is_servers => line.to_owned(),
                Some((command, _)) if is_command(command) => hide(text, &format!("{command} ")),
                None if is_command(text) => line.to_owned(),
                _ => hide(text, ""),
            }
        }
        (Verb::Word("MODE"), _, [_, letters, _, ..]) | (_, Some(324), [_, _, letters, _, ..])
            if sets_key(letters) =>
        {
            let end = line.find(&format!(" {letters} ")).unwrap_or(0);
            format!("{} {letters} <hidden>", &line[..end])
        }
        _ => line.to_owned(),
    };
    network.redact(&shown)
}

fn is_sasl_word(text: &str) -> bool {
    matches!(text, "+" | "*" | "PLAIN" | "EXTERNAL")
}

fn is_command(word: &str) -> bool {
    word.strip_prefix('!').is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_lowercase()))
}
