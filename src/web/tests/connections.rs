//! The limits on connections, against a real table. `tests/live/web` watches whole games.

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, DuplexStream, duplex};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep};

use crate::game::Format;
use crate::host::{Opened, TableConfig};
use crate::puzzles::{Pack, Source};
use crate::table::{Input, Settings, Visibility};
use crate::web::connections::{REQUEST_TIMEOUT, listen, serve, serve_connection};
use crate::web::deadline::Deadline;
use crate::web::feed::{HEARTBEAT_INTERVAL, MAX_FEED_AGE, STALL_TIMEOUT};
use crate::web::*;

const EVENTS: &str = "/api/games/home/%23wheel/events";

/// A host with one public table.
async fn public_table() -> (Host, Opened) {
    let host = Host::new(None);
    let offer = TableConfig {
        practice: None,
        settings: Settings::new("quick", Format::built_in("quick").check().unwrap()).into(),
        pack: Pack::load(&[Source::BuiltIn]).unwrap().0.into(),
    };
    let key = TableKey { network: "home".into(), channel: "#wheel".into() };
    let opened = host.open(key, offer, Some(1)).await.unwrap();
    show_a_new_scene(&opened).await;
    (host, opened)
}

async fn show_a_new_scene(opened: &Opened) {
    let mut scenes = opened.table.scenes();
    scenes.mark_unchanged();
    opened.table.send(Input::Visibility(Visibility::Public)).await.unwrap();
    scenes.changed().await.unwrap();
    scenes.wait_for(|scene| scene.as_ref().is_some_and(|scene| scene.listed)).await.unwrap();
}

fn site(host: Host, max_viewers: usize) -> Site {
    Site::new(host, max_viewers, watch::Sender::default().subscribe())
}

/// A connection whose buffers hold next to nothing.
fn connect(router: &axum::Router) -> DuplexStream {
    let (ours, theirs) = duplex(64);
    tokio::spawn(serve_connection(theirs, router.clone(), Deadline::new(REQUEST_TIMEOUT)));
    ours
}

/// Reads no further than the status.
async fn ask(stream: &mut (impl AsyncRead + AsyncWrite + Unpin), path: &str) -> u16 {
    stream.write_all(format!("GET {path} HTTP/1.1\r\n\r\n").as_bytes()).await.unwrap();
    let mut status = *b"HTTP/1.1 ???";
    stream.read_exact(&mut status).await.unwrap();
    String::from_utf8_lossy(&status[9..]).parse().unwrap()
}

async fn rest_of(mut stream: impl AsyncRead + Unpin) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).await.unwrap();
    text
}

#[tokio::test(start_paused = true)]
async fn a_request_that_never_ends_is_hung_up_on() {
    let router = routes::router(site(Host::new(None), 1));
    for opening in ["", "GET / HTTP/1.1\r\n"] {
        let (mut stream, began) = (connect(&router), Instant::now());
        stream.write_all(opening.as_bytes()).await.unwrap();
        assert_eq!(rest_of(stream).await, "");
        assert_eq!(began.elapsed().as_secs(), REQUEST_TIMEOUT.as_secs());
    }
}

#[tokio::test(start_paused = true)]
async fn a_stalled_viewer_delays_nobody_and_loses_its_place() {
    let (host, opened) = public_table().await;
    let router = routes::router(site(host, 2));
    let (mut stalled, mut reader) = (connect(&router), connect(&router));
    assert_eq!((ask(&mut stalled, EVENTS).await, ask(&mut reader, EVENTS).await), (200, 200));
    let read = tokio::spawn(rest_of(reader));

    for _ in 0..100 {
        show_a_new_scene(&opened).await;
        sleep(STALL_TIMEOUT / 1000).await;
    }
    assert_eq!(ask(&mut connect(&router), EVENTS).await, 503);
    sleep(STALL_TIMEOUT + HEARTBEAT_INTERVAL).await;
    assert_eq!(ask(&mut connect(&router), EVENTS).await, 200);

    drop(opened);
    assert_eq!(read.await.unwrap().matches("event: game").count(), 101);
}

#[tokio::test(start_paused = true)]
async fn a_quiet_feed_has_heartbeats_and_an_end() {
    let (host, _opened) = public_table().await;
    let (mut viewer, began) = (connect(&routes::router(site(host, 1))), Instant::now());
    assert_eq!(ask(&mut viewer, EVENTS).await, 200);
    let heartbeats = rest_of(viewer).await.matches("event: clock").count() as u32 - 1;
    assert_eq!(began.elapsed().as_secs(), MAX_FEED_AGE.as_secs());
    assert!(HEARTBEAT_INTERVAL * (heartbeats + 1) >= MAX_FEED_AGE);
}

#[tokio::test]
async fn silent_connections_make_way_for_a_visitor_and_never_displace_a_viewer() {
    let (host, opened) = public_table().await;
    let listener = listen((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(serve(listener, routes::router(site(host, 1)), 3));
    let connect = async || TcpStream::connect(address).await.unwrap();

    let mut viewer = connect().await;
    assert_eq!(ask(&mut viewer, EVENTS).await, 200);
    let [oldest, mut newer] = [connect().await, connect().await];
    assert_eq!(ask(&mut connect().await, "/healthz").await, 200);
    assert_eq!(rest_of(oldest).await, "");
    assert_eq!(ask(&mut newer, "/healthz").await, 200);

    show_a_new_scene(&opened).await;
    drop(opened);
    assert!(rest_of(viewer).await.ends_with("\r\n0\r\n\r\n"), "the feed ran to its proper end");
}

#[tokio::test]
async fn a_scene_is_serialised_once() {
    let (host, opened) = public_table().await;
    let site = site(host, 1);
    let document = || site.document(&site.channel("HOME", "#Wheel").unwrap()).unwrap();
    let first = document();
    assert_eq!(first.as_ptr(), document().as_ptr());
    show_a_new_scene(&opened).await;
    assert_ne!(first.as_ptr(), document().as_ptr());
}

#[tokio::test]
async fn a_busy_port_is_named_with_the_remedy() {
    let start = |address| Server::start(address, DEFAULT_VIEWERS, Host::new(None));
    let first = start((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let error = start(first.address).unwrap_err().to_string();
    assert!(error.contains(&first.address.to_string()) && error.contains("choose another"));
}
