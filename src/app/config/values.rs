//! Values of the config that are checked as they are read.

use smart_default::SmartDefault;
use std::ops::RangeInclusive;
use std::time::Duration;

use jiff::tz::TimeZone;
use serde::Deserialize;

use crate::game::Seconds;

const MAX_SCALE: f64 = crate::table::Settings::MAX_TIMER_SCALE;
const SPEEDS: RangeInclusive<f64> = 0.1..=10.0;
const MIN_INTERVAL: Duration = Duration::from_secs(60);
const MAX_TEXT_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Scale(pub f64);

impl TryFrom<f64> for Scale {
    type Error = String;

    fn try_from(scale: f64) -> Result<Self, String> {
        if scale > 0.0 && scale <= MAX_SCALE {
            Ok(Self(scale))
        } else {
            Err(format!("use a number above 0 and up to {MAX_SCALE}; 1 is the normal pace"))
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Seconds")]
pub struct NonZeroWait(pub Duration);

impl TryFrom<Seconds> for NonZeroWait {
    type Error = &'static str;

    fn try_from(seconds: Seconds) -> Result<Self, Self::Error> {
        let wait = seconds.duration();
        if wait.is_zero() { Err("allow more than 0 seconds") } else { Ok(Self(wait)) }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Speed(pub f64);

impl TryFrom<f64> for Speed {
    type Error = String;

    fn try_from(speed: f64) -> Result<Self, String> {
        let (min, max) = SPEEDS.into_inner();
        let remedy = || format!("use a number from {min} to {max}; 2 is twice as fast as normal");
        SPEEDS.contains(&speed).then_some(Self(speed)).ok_or_else(remedy)
    }
}

/// The time between things that the bot starts by itself.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Seconds")]
pub struct Interval(pub Duration);

impl TryFrom<Seconds> for Interval {
    type Error = String;

    fn try_from(seconds: Seconds) -> Result<Self, String> {
        let remedy =
            || format!("allow {} seconds or more, or leave it out", MIN_INTERVAL.as_secs());
        Some(seconds.duration()).filter(|&it| it >= MIN_INTERVAL).map(Self).ok_or_else(remedy)
    }
}

/// Text that fits into a line of chat.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct OneLine(pub String);

impl TryFrom<String> for OneLine {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if (1..=MAX_TEXT_BYTES).contains(&text.len()) && !text.contains(char::is_control) {
            Ok(Self(text))
        } else {
            Err(format!("write one line of 1 to {MAX_TEXT_BYTES} bytes, or leave the key out"))
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "OneLine")]
pub struct Url(pub String);

impl TryFrom<OneLine> for Url {
    type Error = &'static str;

    fn try_from(OneLine(url): OneLine) -> Result<Self, Self::Error> {
        match url.split_once("://") {
            Some(("http" | "https", rest)) if !rest.is_empty() && !rest.contains(' ') => {
                Ok(Self(url))
            }
            _ => Err("write a whole address, such as \"https://wheel.example.org\""),
        }
    }
}

/// A time zone, by its IANA name.
#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(try_from = "String")]
pub struct Zone(#[default(TimeZone::UTC)] pub TimeZone);

impl TryFrom<String> for Zone {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let zone = TimeZone::get(name.trim()).ok().filter(|zone| !zone.is_unknown());
        zone.map(Self).ok_or("write a time zone's IANA name, such as \"Europe/Madrid\" or \"UTC\"")
    }
}
