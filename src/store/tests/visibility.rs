//! What was played in secret is in nothing that the public reads.

use std::slice;

use super::*;

/// Everything that the public can learn of ann.
async fn is_known(site: &Site, scope: &Scope) -> bool {
    let mut db = site.store.stats().await.unwrap();
    let (scopes, paging, board) =
        (slice::from_ref(scope), Paging::first(9), Leaderboard::default());
    let found = [
        !db.ranking(std::slice::from_ref(scope), &board, crate::store::Find::Name(""), paging)
            .await
            .unwrap()
            .rows
            .is_empty(),
        !db.ranking(std::slice::from_ref(scope), &board, crate::store::Find::Name("an"), paging)
            .await
            .unwrap()
            .rows
            .is_empty(),
        db.profile(scope, &Who::Name("ann".into())).await.unwrap().is_some(),
        !db.past_games(scopes, None, paging).await.unwrap().rows.is_empty(),
        !db.past_games(scopes, Some("ann"), paging).await.unwrap().rows.is_empty(),
        db.past_game(scopes, 1).await.unwrap().is_some(),
    ];
    assert_eq!(found, [found[0]; 6]);
    found[0]
}

#[tokio::test]
async fn a_game_is_public_only_if_its_channel_was_throughout() {
    for (story, is_public) in [
        ("public move end", true),
        ("secret public move end", true),
        ("public move end secret public", true),
        ("public move unknown move public end", true),
        ("unknown move end public", true),
        ("secret move end public", false),
        ("secret move public end", false),
        ("public move secret public end", false),
        ("unknown move end", false),
        ("unknown move end secret public", false),
        ("public move unknown move end secret public", false),
        ("secret move unknown end public", false),
    ] {
        let (site, table, mut known) = (Site::new().await, key("#a"), None);
        for event in story.split(' ') {
            let changes = match event {
                "move" => {
                    let history =
                        vec![quick(1, vec![step(0, &person("ann"), Action::Spin, "500")])];
                    Changes { history, ..state("") }
                }
                "end" => finished(1, &[(nick("ann"), 5)]),
                _ => {
                    known = (event != "unknown").then_some(event == "public");
                    if let Some(known) = known {
                        site.store.save_visibility(&table, known).await.unwrap();
                    }
                    continue;
                }
            };
            site.store.save(&table, Changes { public: known, ..changes }).await.unwrap();
        }
        assert_eq!(is_known(&site, &public(&["#a"])).await, is_public, "{story}");
        assert!(!is_known(&site, &public(&["#b"])).await, "{story}");
        assert!(is_known(&site, &Scope::channel("home", "#a")).await, "{story}");
    }
}
