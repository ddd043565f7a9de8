use crate::support::command::Folder;

const COUNTING: &str = "fn choose(game) {
    this.turns = (this.turns ?? 0) + 1;
    print(`seen ${this.turns}`);
    if this.turns == 3 { throw \"tired\" }
    game.safe_moves()[0]
}";

#[test]
fn a_loss_is_shown_with_the_bots_log_its_forfeit_and_another_bots_moves() {
    let folder = Folder::with(&[("a.rhai", COUNTING), ("down.rhai", "fn choose(game) { DOWN }")]);
    folder.kob("match a.rhai house:flood --games 2 --seed 1 --walls 0 --records r").succeeded();

    let ran = folder.kob("replay r --losses --game 2 --bot a.rhai");
    let text = ran.succeeded();
    assert!(text.starts_with("Showing loss 2 of 2, from B's side"), "{text}");
    assert!(
        text.contains("Turn 3: not played\n    seen 3\n  * a.rhai forfeits")
            && text.contains("tired"),
        "{text}"
    );
    assert!(!text.contains("would go"), "{text}");

    assert_eq!(
        folder
            .kob("replay r --ask down.rhai")
            .succeeded()
            .matches("down.rhai would go DOWN")
            .count(),
        3
    );
    folder.kob("replay r --game 3").failed_in_one_line("there is no game 3: r has 2");
    folder
        .kob("replay r --losses --bot house:flood")
        .failed_in_one_line("there is no loss 1: r has 0");
}

#[test]
fn a_game_with_a_changed_constant_is_told_apart_and_replayed_with_it() {
    let folder =
        Folder::with(&[("a.rhai", "const WAY = 0; fn choose(game) { print(`way ${WAY}`); WAY }")]);
    let played = folder.kob("match a.rhai a.rhai --set WAY=1 --games 2 --walls 0 --records r");
    assert!(played.out.starts_with("a.rhai WAY=1 against a.rhai,"), "{played:?}");
    let shown = folder.kob("replay r --game 2 --bot a.rhai --set WAY=1");
    assert!(shown.out.contains("from B's side") && shown.out.contains("way 1"), "{shown:?}");
    folder.kob("profile a.rhai --set WAY=0..2").failed(1, "only kob tune takes");
    folder.kob("profile a.rhai --set WAY=abc").failed(1, "WAY takes a number");
    folder.kob("match a.rhai a.rhai --set WAY=1 --set WAY=2").failed(1, "WAY twice");
    folder.kob("match a.rhai emperor").failed(1, "write house:emperor");
}
