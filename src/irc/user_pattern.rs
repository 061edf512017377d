//! Naming people in the config: by account, or by a mask with wildcards.

use serde::Deserialize;
use wildmatch::WildMatch;

use super::user_info::UserInfo;
use super::wire::CaseMapping;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum UserPattern {
    Account(String),
    /// `nick!user@host`, where `*` is any text and `?` any character.
    Mask(String),
}

impl UserPattern {
    pub fn matches(&self, person: &UserInfo, case: CaseMapping) -> bool {
        match self {
            Self::Account(name) => {
                person.account.as_ref().is_some_and(|account| case.same(account, name))
            }
            Self::Mask(mask) => person.address.as_ref().is_some_and(|address| {
                let full = format!("{}!{address}", person.nick);
                WildMatch::new(case.fold(mask).as_str()).matches(case.fold(&full).as_str())
            }),
        }
    }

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

impl TryFrom<String> for UserPattern {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masks_and_accounts_match_as_the_server_compares() {
        let ann = UserInfo::new("Ann[m]", Some("~ann@home.example"), Some("Annie"));
        let matches = |who: &str| {
            UserPattern::try_from(who.to_owned()).unwrap().matches(&ann, CaseMapping::Rfc1459)
        };
        for who in ["account:annie", "ann{m}!*@*", "*!?ann@*.example", "*!*@*e*e"] {
            assert!(matches(who), "{who}");
        }
        for who in ["account:ann[m]", "*!ann@home.example", "*!*@home", "*!*@*.example?"] {
            assert!(!matches(who), "{who}");
        }
    }
}
