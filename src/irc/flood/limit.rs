//! How fast servers let a client send.

use std::time::Duration;

use serde::{Deserialize, Deserializer, de};
use serde_untagged::UntaggedEnumVisitor;

use crate::irc::server_info::{ServerInfo, Software};

/// A little slower than ZNC and soju are by default.
const BOUNCER_PACE: Duration = Duration::from_millis(2050);
const BOUNCER_BURST: f64 = 8.0;

/// The `flood` setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FloodSetting {
    /// Chosen by the network's name and the server's software.
    #[default]
    Auto,
    None,
    Fixed(FloodLimit),
}

/// A budget of time: each line spends some, and it comes back as time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloodLimit {
    /// The most that can be saved up.
    pub credit: Duration,
    pub per_line: Duration,
    pub per_byte: Duration,
    /// What a JOIN costs on top.
    pub per_join: Duration,
    /// What a change of nick costs on top.
    pub per_nick: Duration,
    /// What a PART costs on top.
    pub per_part: Duration,
    /// A line costs a second more for each whole block of this many bytes.
    pub block_bytes: Option<usize>,
    /// Whether the lines of registration count too.
    pub counts_registration: bool,
}

/// Each is a little slower than its server allows, since the two clocks never quite agree.
impl FloodLimit {
    pub const LIBERA: Self = Self::lines(5, 2000);
    pub const SOLANUM: Self = Self::lines(5, 550);
    pub const INSPIRCD: Self = Self {
        per_join: Duration::from_secs(1),
        per_nick: Duration::from_secs(4),
        per_part: Duration::from_secs(4),
        ..Self::lines(7, 1050)
    };
    pub const IRCU: Self =
        Self { block_bytes: Some(120), counts_registration: true, ..Self::lines(4, 2050) };
    pub const NGIRCD: Self = Self::lines(3, 350);
    pub const ERGO: Self = Self::lines(4, 550);
    pub const UNREALIRCD: Self =
        Self { per_byte: Duration::from_micros(11_200), ..Self::lines(9, 1000) };

    const fn lines(burst: u64, millis: u64) -> Self {
        Self {
            credit: Duration::from_millis(burst * millis),
            per_line: Duration::from_millis(millis),
            per_byte: Duration::ZERO,
            per_join: Duration::ZERO,
            per_nick: Duration::ZERO,
            per_part: Duration::ZERO,
            block_bytes: None,
            counts_registration: false,
        }
    }

    /// A server that is not known gets the slowest.
    fn of(server: &ServerInfo) -> Self {
        let own = match server.software {
            _ if server.network.eq_ignore_ascii_case("Libera.Chat") => Self::LIBERA,
            Some(Software::Ergo) => Self::ERGO,
            Some(Software::Inspircd) => Self::INSPIRCD,
            Some(Software::Ircu) => Self::IRCU,
            Some(Software::Ngircd) => Self::NGIRCD,
            Some(Software::Solanum) => Self::SOLANUM,
            Some(Software::Unrealircd) => Self::UNREALIRCD,
            None => Self::LIBERA,
        };
        if !server.is_bouncer {
            return own;
        }
        // What a bouncer holds back would wait in the order of writing, with no priority for games.
        let per_line = own.per_line.max(BOUNCER_PACE);
        let burst = own.credit.div_duration_f64(own.per_line).min(BOUNCER_BURST);
        // It may have just spent its own burst on connecting.
        Self { per_line, credit: per_line.mul_f64(burst), counts_registration: true, ..own }
    }

    /// Half as long again for each line, out of the same credit, so the burst shrinks too.
    fn slower(self) -> Self {
        let per_line = self.per_line * 3 / 2;
        Self {
            per_line,
            per_byte: self.per_byte * 3 / 2,
            credit: self.credit.max(per_line),
            ..self
        }
    }

    pub fn cost(&self, line: &str) -> Duration {
        let blocks = self.block_bytes.map_or(0, |block| (line.len() + "\r\n".len()) / block);
        self.command_cost(line)
            + self.per_byte * line.len() as u32
            + Duration::from_secs(blocks as u64)
    }

    /// The cost without that of the line's length. It must be in the bucket before the line is
    /// sent, since a strict server disconnects at the command that overdraws.
    pub fn command_cost(&self, line: &str) -> Duration {
        let extra = match line.split(' ').next() {
            Some("JOIN") => self.per_join,
            Some("NICK") => self.per_nick,
            Some("PART") => self.per_part,
            _ => Duration::ZERO,
        };
        self.per_line + extra
    }
}

impl FloodSetting {
    const MAX_SLOWDOWNS: u32 = 4;

    /// The pace for a server that has thrown the bot off for flooding `floods` times.
    pub fn limit(self, server: &ServerInfo, floods: u32) -> Option<FloodLimit> {
        match self {
            Self::Auto => Some(
                (0..floods.min(Self::MAX_SLOWDOWNS))
                    .fold(FloodLimit::of(server), |limit, _| limit.slower()),
            ),
            Self::None => None,
            Self::Fixed(limit) => Some(limit),
        }
    }
}

const PRESETS: [(&str, FloodSetting); 9] = [
    ("auto", FloodSetting::Auto),
    ("none", FloodSetting::None),
    ("libera", FloodSetting::Fixed(FloodLimit::LIBERA)),
    ("solanum", FloodSetting::Fixed(FloodLimit::SOLANUM)),
    ("inspircd", FloodSetting::Fixed(FloodLimit::INSPIRCD)),
    ("ircu", FloodSetting::Fixed(FloodLimit::IRCU)),
    ("ngircd", FloodSetting::Fixed(FloodLimit::NGIRCD)),
    ("ergo", FloodSetting::Fixed(FloodLimit::ERGO)),
    ("unrealircd", FloodSetting::Fixed(FloodLimit::UNREALIRCD)),
];

/// An operator's own numbers.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Numbers {
    /// Lines that may be sent at once.
    burst: u32,
    /// Seconds for each line after those.
    interval: f64,
    /// For servers that also count bytes: a line costs a second more for this many.
    bytes_per_second: Option<u32>,
}

impl TryFrom<Numbers> for FloodLimit {
    type Error = &'static str;

    fn try_from(numbers: Numbers) -> Result<Self, Self::Error> {
        if !(1..=1000).contains(&numbers.burst) {
            return Err("`burst` must be from 1 to 1000 lines");
        }
        if !(0.001..=60.0).contains(&numbers.interval) {
            return Err("`interval` must be from 0.001 to 60 seconds");
        }
        let per_byte = match numbers.bytes_per_second {
            Some(..10) => return Err("`bytes_per_second` must be at least 10"),
            Some(bytes) => Duration::from_secs(1) / bytes,
            None => Duration::ZERO,
        };
        let per_line = Duration::from_secs_f64(numbers.interval);
        Ok(Self { credit: per_line * numbers.burst, per_line, per_byte, ..Self::lines(0, 0) })
    }
}

impl<'de> Deserialize<'de> for FloodSetting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let names = PRESETS.map(|(name, _)| format!("{name:?}")).join(", ");
        let expected =
            format!("one of {names}, or numbers such as {{ burst = 5, interval = 1.0 }}");
        let preset =
            |name: &str| PRESETS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let unknown = || de::Error::custom(format_args!("no such preset; use {expected}"));
        UntaggedEnumVisitor::new()
            .expecting(&expected)
            .string(|name| preset(name).map(|&(_, flood)| flood).ok_or_else(unknown))
            .map(|map| {
                map.deserialize::<Numbers>()?.try_into().map(Self::Fixed).map_err(de::Error::custom)
            })
            .deserialize(deserializer)
    }
}
