//! Brings an older save up to the present version, one step at a time.
//!
//! A step works on JSON and names no Rust type, so it stays true however the types change. A
//! released step is never edited. No step has had to change a setup.

use serde_json::{Value, json};

use super::VERSION;

/// The first takes version 1 to version 2. Each returns `None` for a damaged state.
const STEPS: [fn(Value) -> Option<Value>; VERSION as usize - 1] = [from_1, from_2];

pub(super) fn upgrade(version: u32, state: Value) -> Option<Value> {
    let steps = STEPS.get(usize::try_from(version).ok()?.checked_sub(1)?..)?;
    steps.iter().try_fold(state, |state, step| step(state))
}

/// Version 1 is the activity alone, with other names. The options that it lacks read as absent.
fn from_1(mut activity: Value) -> Option<Value> {
    if let Some(game) = activity.get_mut("game") {
        let progress = game.get_mut("progress")?;
        rename(progress, "studio", "state")?;
        rename(progress.get_mut("state")?, "luck", "rng")?;
        if let Some(toss_up) = progress.pointer_mut("/phase/playing/toss_up") {
            rename(toss_up, "barred", "lockouts")?;
        }
        let (played, shown) =
            (progress.get("played")?.clone(), progress.pointer("/schedule/shown")?);
        let is_past_first_puzzle =
            shown.as_array()?.len() > 1 || progress.pointer("/phase/over").is_some();
        let table = game.get_mut("table")?;
        set(table, "age", played)?;
        set(table, "logged", json!(0))?;
        rename(table, "pace", "timer_scale")?;
        rename(table, "whim", "step")?;
        rename(table, "ballots", "votes")?;
        for event in table.get_mut("unsaid")?.as_array_mut()? {
            if let Some(why) = event.pointer_mut("/unsolved/why").filter(|why| **why == "beaten") {
                *why = json!("nobody_solved");
            }
        }
        roster_from_1(table, is_past_first_puzzle)?;
    } else {
        let lobby = activity.get_mut("lobby")?;
        set(lobby, "categories", json!([]))?;
        roster_from_1(lobby, false)?;
    }
    Some(json!({ "activity": activity, "carryover": { "announcements": [], "waiting": [] } }))
}

/// Version 2 posts one finisher at a time, and its champions won money. The options that it lacks read as absent.
fn from_2(mut state: Value) -> Option<Value> {
    for news in state.pointer_mut("/carryover/announcements")?.as_array_mut()? {
        if let Some(finish) = news.get("daily_finish") {
            *news = json!({ "daily_finishes": [finish] });
        } else if let Some(champion) = news.get_mut("champion") {
            let winnings = champion.as_object_mut()?.remove("winnings")?;
            set(champion, "won", json!({ "winnings": winnings }))?;
        }
    }
    Some(state)
}

fn roster_from_1(holder: &mut Value, has_stayed: bool) -> Option<()> {
    let members = holder.pointer_mut("/roster/members")?.as_array_mut()?;
    members.iter_mut().try_for_each(|member| {
        let withdrawn = member.as_object_mut()?.remove("withdrawn")?.as_bool()?;
        set(member, "departure", json!(withdrawn.then_some("removed")))?;
        set(member, "has_stayed", json!(has_stayed))?;
        set(member.get_mut("person")?, "relayed", json!(false))
    })
}

fn rename(object: &mut Value, old: &str, new: &str) -> Option<()> {
    let value = object.as_object_mut()?.remove(old)?;
    set(object, new, value)
}

fn set(object: &mut Value, key: &str, value: Value) -> Option<()> {
    object.as_object_mut()?.insert(key.into(), value);
    Some(())
}
