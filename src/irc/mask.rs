//! Naming people in the config: by account, or by a mask with wildcards.

use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Who {
    Account(String),
    /// `nick!user@host`, where `*` is any text and `?` any character.
    Mask(String),
}

impl Who {
    /// Whether matching takes more than choosing a nick and a user name.
    pub fn proves_something(&self) -> bool {
        match self {
            Self::Account(_) => true,
            Self::Mask(mask) => {
                mask.rsplit_once('@').is_some_and(|(_, host)| host.contains(char::is_alphanumeric))
            }
        }
    }
}

impl TryFrom<String> for Who {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_mask = text.split_once('!').is_some_and(|(_, rest)| rest.contains('@'));
        match text.strip_prefix("account:") {
            _ if text.contains(char::is_whitespace) => Err("name one person in each string"),
            Some(account) if !account.is_empty() => Ok(Self::Account(account.to_owned())),
            None if is_mask => Ok(Self::Mask(text)),
            _ => Err(
                r#"anyone can take a nick; write "account:NAME" or a mask such as "*!user@host""#,
            ),
        }
    }
}
