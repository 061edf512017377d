//! What a browser may do: link itself, play the daily puzzle or a practice one, and act at a table.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use smart_default::SmartDefault;

use super::daily::choose;
use super::{Host, StoreError, TableConfig, TableKey, Whereabouts};
use crate::daily::{DailyMove, DailyRefusal, DailyView, Occasion, Try};
use crate::puzzles::{DealFilter, Fingerprint, Seen};
use crate::store::{DailyRequest, Link, TokenHash, Which};
use crate::table::{Act, ActRefusal, Acting, GameId, HostInput, Person, RateLimit, Settings};
use crate::text::Line;

/// Past this, the practice puzzle that was played longest ago is forgotten.
const MAX_PRACTICES: usize = 1000;
/// Guests' names have four digits.
const GUEST_NUMBERS: std::ops::Range<u16> = 1000..10_000;

#[derive(Clone, Debug, PartialEq)]
pub enum PlayError {
    NotLinked,
    /// They are ignored, or are not in the channel.
    Forbidden(Line),
    NotOffered,
    TooFast,
    Stale,
    /// By the rules.
    Refused(Line),
    /// Nothing was saved.
    Unavailable,
}

impl From<StoreError> for PlayError {
    fn from(error: StoreError) -> Self {
        tracing::debug!("a browser cannot play: {error}");
        Self::Unavailable
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Browsers(Arc<Mutex<State>>);

#[derive(Debug, SmartDefault)]
struct State {
    #[default(RateLimit::new(30, Duration::from_secs(10)))]
    moves: RateLimit<TokenHash>,
    /// A guest can be any number of browsers, so a channel's guests have one allowance together.
    #[default(RateLimit::new(60, Duration::from_secs(10)))]
    guest_moves: RateLimit<TableKey>,
    /// For what makes the bot speak outside a game.
    #[default(RateLimit::new(8, Duration::from_secs(60)))]
    guest_arrivals: RateLimit<TableKey>,
    /// Played longest ago first.
    practices: VecDeque<(TokenHash, Try)>,
}

impl Browsers {
    fn with<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn admit(&self, check: impl FnOnce(&mut State, Instant) -> bool) -> Result<(), PlayError> {
        let now = tokio::time::Instant::now().into_std();
        if self.with(|state| check(state, now)) { Ok(()) } else { Err(PlayError::TooFast) }
    }
}

impl Host {
    pub async fn link_of(&self, browser: TokenHash) -> Result<Option<Link>, PlayError> {
        Ok(self.store.as_ref().ok_or(PlayError::NotOffered)?.link_of(browser).await?)
    }

    /// What the browser's owner must type after `!link`.
    pub fn code_for(&self, browser: TokenHash) -> Option<String> {
        Some(self.store.as_ref()?.code_for(browser))
    }

    /// Those of the network's daily in this language, or else of its usual one.
    pub fn daily_config(&self, network: &str, language: Option<&str>) -> Option<TableConfig> {
        let mut dailies = self.registry.dailies(network).into_iter();
        dailies.find(|it| language.is_none_or(|wanted| it.settings.language == wanted))
    }

    /// The linked person's try, after the act.
    pub async fn daily_in_browser(
        &self,
        network: &str,
        settings: &Settings,
        browser: TokenHash,
        act: &Act,
        prompt: Option<u64>,
    ) -> Result<DailyView, PlayError> {
        self.browsers.admit(|state, now| state.moves.admit(browser, now))?;
        let link = self.link_of(browser).await?.filter(|link| link.network == network);
        let person = link.ok_or(PlayError::NotLinked)?.person;
        if self.networks.find(network, None, &person).await.ok_or(PlayError::Unavailable)?
            == Whereabouts::Ignored
        {
            return Err(PlayError::Forbidden(settings.theme.not_heard()));
        }
        let (which, play) =
            (Which::Today { language: settings.language.clone() }, daily_move(act, settings)?);
        let request = DailyRequest { person, which, play, prompt, origin: None };
        self.daily(network, &request).await.map_err(|refusal| explain(refusal, settings))
    }

    /// `Act::NewGame` begins another. It is never a daily whose answer is yet to be named.
    pub async fn practise(
        &self,
        config: &TableConfig,
        browser: TokenHash,
        act: &Act,
        prompt: Option<u64>,
    ) -> Result<DailyView, PlayError> {
        self.browsers.admit(|state, now| state.moves.admit(browser, now))?;
        let (settings, name) =
            (&config.settings, config.settings.theme.default_player().to_string());
        let play =
            if let Act::NewGame { .. } = act { None } else { Some(daily_move(act, settings)?) };
        let played = self.browsers.with(|state| {
            let at = state.practices.iter().position(|(own, _)| *own == browser)?;
            let ((_, mut attempt), play) = state.practices.remove(at).zip(play)?;
            let view = match play {
                Some(play) => attempt.play_unrecorded(&name, play, prompt),
                None => Ok(attempt.view(&name)),
            };
            state.practices.push_back((browser, attempt));
            Some(view.map_err(|refusal| explain(refusal, settings)))
        });
        if let Some(played) = played {
            return played;
        }
        let pack = config.practice.clone().ok_or(PlayError::NotOffered)?;
        let excluded = self.withheld(None).await?.never.into_iter().map(Fingerprint).collect();
        let (config, filter) = (
            TableConfig { pack, ..config.clone() },
            DealFilter { excluded, ..DealFilter::default() },
        );
        let daily = choose(&config, &filter, &Seen::new(), None).ok_or(PlayError::NotOffered)?;
        // The id is shown, and the seed would give the spins away.
        let attempt = Try::new(GameId(rand::random()), Occasion::Practice, daily);
        let view = DailyView { is_new: true, ..attempt.view(&name) };
        self.browsers.with(|state| {
            state.practices.retain(|(own, _)| *own != browser);
            if state.practices.len() >= MAX_PRACTICES {
                state.practices.pop_front();
            }
            state.practices.push_back((browser, attempt));
        });
        Ok(view)
    }

    /// Returns, once the act is saved, the name under which they play there.
    pub async fn act(
        &self,
        key: &TableKey,
        browser: TokenHash,
        act: Act,
        prompt: Option<u64>,
    ) -> Result<String, PlayError> {
        self.browsers.admit(|state, now| state.moves.admit(browser, now))?;
        let settings = self.registry.config(key).ok_or(PlayError::NotOffered)?.settings;
        let from = self.player_at(key, &settings, browser).await?;
        if from.is_guest() && act != Act::Look {
            let is_arrival = matches!(
                act,
                Act::Open
                    | Act::NewGame { .. }
                    | Act::Join
                    | Act::Unjoin
                    | Act::Start
                    | Act::Resign
            );
            self.browsers.admit(|state, now| {
                let limit =
                    if is_arrival { &mut state.guest_arrivals } else { &mut state.guest_moves };
                limit.admit(key.clone(), now)
            })?;
        }
        let name = from.name.clone();
        match self.registry.ask(key, HostInput::Act(Acting { from, act, prompt }.into())).await {
            Some(Ok(())) => Ok(name),
            Some(Err(ActRefusal::Stale)) => Err(PlayError::Stale),
            Some(Err(ActRefusal::Because(reason))) => Err(PlayError::Refused(reason)),
            None => Err(PlayError::Unavailable),
        }
    }

    /// Hands in a member's puzzle. A guest cannot.
    pub async fn submit(
        &self,
        key: &TableKey,
        browser: TokenHash,
        category: &str,
        text: &str,
    ) -> Result<Line, PlayError> {
        self.browsers.admit(|state, now| state.moves.admit(browser, now))?;
        let (community, store) =
            self.community(key).zip(self.store.as_ref()).ok_or(PlayError::NotOffered)?;
        let settings = self.registry.config(key).ok_or(PlayError::NotOffered)?.settings;
        let (author, theme) = (self.player_at(key, &settings, browser).await?, &settings.theme);
        if author.record.is_none() {
            return Err(PlayError::NotLinked);
        } else if author.is_guest() {
            return Err(PlayError::Forbidden(theme.join_the_channel(&*key.channel)));
        } else if store.is_ignored(&store.ignores(key).await?, &author) {
            return Err(PlayError::Forbidden(theme.not_heard()));
        }
        let reply = community.submit(&author, category, text).await;
        reply.map_err(|refusal| PlayError::Refused(refusal.reason(theme)))
    }

    /// Only the channel can vouch for somebody, so a ban keeps them out. Its guests need nobody's word.
    async fn player_at(
        &self,
        key: &TableKey,
        settings: &Settings,
        browser: TokenHash,
    ) -> Result<Person, PlayError> {
        let theme = &settings.theme;
        let link = self.link_of(browser).await?.filter(|link| link.network == key.network);
        let Some(Link { person, .. }) = link else {
            let [high, low, rest @ ..] = browser.0;
            let number =
                GUEST_NUMBERS.start + u16::from_be_bytes([high, low]) % GUEST_NUMBERS.len() as u16;
            let own: String = rest.iter().take(8).map(|byte| format!("{byte:02x}")).collect();
            let guest = Person::guest(theme.guest_name(&*number.to_string()).as_str(), &own);
            return if settings.guests { Ok(guest) } else { Err(PlayError::NotLinked) };
        };
        match self.networks.find(&key.network, Some(&key.channel), &person).await {
            Some(Whereabouts::Here(person)) => Ok(person),
            Some(Whereabouts::Elsewhere) if settings.guests => {
                let guest = Person::guest(&person.name, "linked");
                Ok(Person { record: person.record, ..guest })
            }
            Some(Whereabouts::Elsewhere) => {
                Err(PlayError::Forbidden(theme.join_the_channel(&*key.channel)))
            }
            Some(Whereabouts::Ignored) => Err(PlayError::Forbidden(theme.not_heard())),
            None => Err(PlayError::Unavailable),
        }
    }
}

/// `None` only looks.
fn daily_move(act: &Act, settings: &Settings) -> Result<Option<DailyMove>, PlayError> {
    match (act, act.to_move(&settings.alphabet)) {
        (Act::Look, _) => Ok(None),
        (Act::Resign, _) => Ok(Some(DailyMove::Resign)),
        (_, Some(play)) => Ok(Some(DailyMove::Play(play))),
        (Act::Call { .. } | Act::Buy { .. }, None) => {
            Err(PlayError::Refused(settings.theme.not_a_letter()))
        }
        (_, None) => Err(PlayError::Refused(settings.theme.not_offered())),
    }
}

fn explain(refusal: DailyRefusal, settings: &Settings) -> PlayError {
    match refusal {
        DailyRefusal::Stale => PlayError::Stale,
        DailyRefusal::NotOffered => PlayError::NotOffered,
        DailyRefusal::Unavailable => PlayError::Unavailable,
        refusal => PlayError::Refused(refusal.reason(&settings.theme)),
    }
}
