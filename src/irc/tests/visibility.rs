//! Whether watchers may see a channel, and what the bot does about one that it no longer hosts.

use super::rig::*;
use crate::irc::action::TableId;

fn visibilities(rig: &mut Rig) -> Vec<String> {
    rig.told().into_iter().filter(|it| it.starts_with("Visibility")).collect()
}

#[test]
fn a_channel_is_not_public_while_services_may_yet_hide_it() {
    for (restored, expected) in [("+s", "Visibility(Secret)"), ("+i", "Visibility(Public)")] {
        let mut rig = Rig::new(MODERN, "");
        rig.register();
        rig.enter("#wheel", "+nt", "@Wheel");
        rig.wait(4.0);
        rig.does("ChanServ", &format!("MODE #wheel {restored}"));
        rig.wait(60.0);
        assert_eq!(visibilities(&mut rig), [expected]);
    }
}

#[test]
fn a_channel_with_a_key_is_never_public() {
    let mut rig = Rig::resuming(MODERN, "keys = { '#wheel' = 'k' }", Default::default(), at_rest());
    rig.register();
    rig.enter("#wheel", "+nt", "@Wheel");
    rig.wait(60.0);
    assert_eq!(visibilities(&mut rig), ["Visibility(Secret)"]);

    let mut rig = Rig::resuming(MODERN, "", Default::default(), at_rest());
    rig.register();
    rig.hear(":irc.test 475 Wheel #wheel :Cannot join channel (+k)");
    assert_eq!(visibilities(&mut rig), ["Visibility(Public)", "Visibility(Secret)"]);
    assert_eq!(rig.saved_state, None);
}

#[test]
fn a_channel_that_left_the_config_is_joined_only_to_undo_the_modes() {
    let mut old = Rig::inside(MODERN, "");
    old.seat(&["ann"]);
    let mut rig = Rig::new(MODERN, "channels = ['#other']");
    rig.client.add_channel("#wheel", old.floor, old.saved_state.as_deref(), rig.now);
    rig.register();
    assert!(rig.sent().contains(&"JOIN #wheel".into()));
    rig.enter("#wheel", "+mNnt", "Wheel +ann @op");
    rig.wait(20.0);
    rig.does("op", "MODE #wheel +o Wheel");
    assert!(rig.sent().ends_with(&["MODE #wheel -mNv ann".into(), "PART #wheel".into()]));
    assert_eq!((&rig.closed[..], &rig.saved_state), (&[TableId(1)][..], &None));
    assert!(!rig.told().iter().any(|it| it.starts_with("Connected") || it.contains("Public")));
}
