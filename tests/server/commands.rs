//! The command line, apart from `serve`.

use crate::support::*;

async fn simulate(arguments: &str) -> Value {
    let arguments: Vec<&str> = ["simulate", "--json"].into_iter().chain(arguments.split(' ')).collect();
    serde_json::from_str(&igroteka(&arguments).await.ok()).unwrap()
}

#[tokio::test]
async fn games_prints_the_catalogue_as_the_api_gives_it() {
    let served = Server::on_sqlite().await.anyone().get("/api/games").await.ok();

    assert_eq!(serde_json::from_str::<Value>(&igroteka(&["games", "--json"]).await.ok()).unwrap(), served);
    let for_people = igroteka(&["games"]).await.ok();
    assert!(each(&served, "/id").iter().all(|id| for_people.contains(id)), "{for_people}");
}

#[tokio::test]
async fn perft_ends_with_the_count() {
    let kiwipete = "fen=r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
    let cases: [(&[&str], &str); 3] = [
        (&["perft", "chess", "0"], "1"),
        (&["perft", "chess", "3"], "8902"),
        (&["perft", "chess", "2", "-o", kiwipete], "2039"),
    ];
    for (arguments, count) in cases {
        assert_eq!(igroteka(arguments).await.ok().lines().last(), Some(count));
    }
}

#[tokio::test]
async fn simulate_accounts_for_every_match_and_depends_on_its_seed_alone() {
    let landing = "cards-101 -o mode=common --players 3 --games 20";

    let report = simulate(&format!("{landing} --seed 1")).await;

    assert_eq!((number(&report["games"]), items(&report["wins"]).len()), (20, 3));
    assert_eq!(items(&report["wins"]).iter().map(number).sum::<u64>() + number(&report["draws"]), 20);
    assert_eq!(report["reasons"].as_object().unwrap().values().map(number).sum::<u64>(), 20);
    assert!(report["mean_actions"].as_f64().unwrap() > 1.0);
    assert_eq!(simulate(&format!("{landing} --seed 1 --bots random,random,random")).await, report);
    assert_ne!(simulate(&format!("{landing} --seed 2")).await["digest"], report["digest"]);
}

#[tokio::test]
async fn simulate_gives_each_seat_its_own_bot() {
    let report = simulate("chess --games 6 --seed 1 --bots random,easy").await;

    assert!(number(&report["wins"][1]) > number(&report["wins"][0]) + 2, "{report}");
}

#[tokio::test]
async fn a_mistake_on_the_command_line_is_named() {
    let cases = [
        ("perft go 1", "go"),
        ("perft chess deep", "deep"),
        ("perft chess 1 -o speed=1", "speed"),
        ("perft chess 1 -o fen", "fen"),
        ("simulate chess --players 3", "2"),
        ("simulate chess --bots easy,genius", "genius"),
        ("simulate chess --players 2 --bots easy,easy,easy", "bot"),
        ("verify no-such-record.json", "no-such-record.json"),
        ("serve --listen 127.0.0.1:0 --database nonsense", "sqlite://"),
    ];
    for (arguments, cause) in cases {
        let complaint = igroteka(&arguments.split(' ').collect::<Vec<_>>()).await.failed();
        assert!(complaint.contains(cause), "`{arguments}` gave {complaint:?}, which does not name {cause:?}");
    }
}

#[tokio::test]
async fn verify_passes_a_true_record_and_fails_a_changed_one() {
    let server = Server::on_sqlite().await;
    let mut table = Table::of(&server, json!({ "game": "cards-101" })).await;
    table.play("draw @e4 draw @a8").await;
    table.resign(0).await;
    let record = server.anyone().read(&table.id, "record").await.ok();
    let file = tempfile::NamedTempFile::new().unwrap();
    let verify = async |contents: String| {
        std::fs::write(&file, contents).unwrap();
        igroteka(&["verify", file.path().to_str().unwrap()]).await
    };

    verify(record.to_string()).await.ok();
    verify(format!("\u{feff}{record:#}").replace('\n', "\r\n")).await.ok();

    let forgeries = [
        ("/server_seed", json!("0".repeat(64))),
        ("/entropy/1", json!("other")),
        ("/deal/stocks/0/5", record["deal"]["stocks"][0][6].clone()),
        ("/actions/3/action", json!("@e4")),
        ("/actions/3/action", json!("@h8")),
        ("/actions/4/by", json!(1)),
        ("/result/winners", json!([0])),
    ];
    for (pointer, forged) in forgeries {
        let mut changed = record.clone();
        *changed.pointer_mut(pointer).unwrap() = forged;
        verify(changed.to_string()).await.failed();
    }
    assert!(verify("a shopping list".into()).await.failed().contains("record"));
}
