//! Values of the config that are checked as they are read.

use jiff::tz::TimeZone;
use lazy_regex::regex_is_match;
use serde::de::{self, Deserialize, Deserializer};
use smart_default::SmartDefault;

use crate::game::Seconds;

const MAX_SCALE: f64 = crate::table::Settings::MAX_TIMER_SCALE;
const MIN_INTERVAL_SECONDS: u64 = 60;
const MAX_TEXT_BYTES: usize = 200;

/// A newtype that is read from what is written only if that passes a test, with the remedy if not.
macro_rules! checked {
    ($(#[$doc:meta])* $name:ident($inner:ty), $test:expr, $remedy:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name(pub $inner);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let value = Some(<$inner>::deserialize(deserializer)?).filter($test);
                value.map(Self).ok_or_else(|| de::Error::custom(format_args!($remedy)))
            }
        }
    };
}

checked! {
    Scale(f64),
    |&scale| scale > 0.0 && scale <= MAX_SCALE,
    "use a number above 0 and up to {MAX_SCALE}; 1 is the normal pace"
}

checked! {
    Speed(f64),
    |speed| (0.1..=10.0).contains(speed),
    "use a number from 0.1 to 10; 2 is twice as fast as normal"
}

checked! { NonZeroWait(Seconds), |wait| !wait.duration().is_zero(), "allow more than 0 seconds" }

checked! {
    /// The time between things that the bot starts by itself.
    Interval(Seconds),
    |time| time.duration().as_secs() >= MIN_INTERVAL_SECONDS,
    "allow {MIN_INTERVAL_SECONDS} seconds or more, or leave it out"
}

checked! {
    /// Text that fits into a line of chat.
    OneLine(String),
    |text| (1..=MAX_TEXT_BYTES).contains(&text.len()) && !text.contains(char::is_control),
    "write one line of 1 to {MAX_TEXT_BYTES} bytes, or leave the key out"
}

checked! {
    Url(String),
    |url| url.len() <= MAX_TEXT_BYTES && regex_is_match!(r"^https?://[^\x00-\x20\x7f-\x9f]+$", url),
    "write a whole address of up to {MAX_TEXT_BYTES} bytes, such as \"https://wheel.example.org\""
}

/// A time zone, by its IANA name.
#[derive(Clone, Debug, serde::Deserialize, SmartDefault)]
#[serde(try_from = "String")]
pub struct Zone(#[default(TimeZone::UTC)] pub TimeZone);

impl TryFrom<String> for Zone {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let zone = TimeZone::get(name.trim()).ok().filter(|zone| !zone.is_unknown());
        zone.map(Self).ok_or("write a time zone's IANA name, such as \"Europe/Madrid\" or \"UTC\"")
    }
}
