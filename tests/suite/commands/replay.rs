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
