use super::{Job, OutputFolder, Session, Start, Summary};
use crate::testing::{assert_agrees, run, study};

fn refusal(text: &str) -> String {
    study(text).and_then(|study| study.plan().map(drop).map_err(|error| error.to_string())).unwrap_err()
}

const HEAD_START: &str = "game = 'pig'\ngames = 50_000\nbots = 'hold:20'
[[variant]]\nname = 'base'\n[[variant]]\nname = 'same'\n[[variant]]\nname = 'four'\nsetup.head_start = [0, 4]";

#[test]
fn the_summary_is_the_same_on_any_number_of_threads() {
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Summary::new(&run(HEAD_START)).to_json())
    };
    assert_eq!(on(1), on(2));
    assert_eq!(on(1), on(7));
}

#[test]
fn identical_variants_differ_by_exactly_zero() {
    let differences = run(HEAD_START).figures(1).versus_baseline;
    assert!(differences.len() > 4);
    assert!(differences.values().all(|found| (found.mean, found.low, found.high) == (0.0, 0.0, 0.0)));
}

#[test]
fn variants_that_only_happened_never_to_differ_still_might() {
    let results = run("game = 'pig'\ngames = 1_000\n[sweep]\nmove_cap = [5_000, 6_000]");
    let difference = results.figures(1).versus_baseline["win.seat1"];
    assert!(difference.mean == 0.0 && difference.high > 0.003, "{difference:?}");
}

#[test]
fn a_resumed_command_recalls_its_finished_steps_and_refuses_others() {
    let (plan, dir) = (study(HEAD_START).unwrap().plan().unwrap(), tempfile::tempdir().unwrap());
    let open = || {
        let (job, folder) = (Job::new("tune", &plan, &[]), OutputFolder::open(dir.path()).unwrap());
        Session::open(&plan, job, folder, Start::Resume, Box::new(())).unwrap()
    };
    let mut session = open();
    let played = session.play("", &plan.variants, 7, 10..60).unwrap();
    assert_eq!(session.step("fit", (0, 1), || Ok(0.1 + 0.2)).unwrap(), 0.1 + 0.2);
    drop(session);

    let mut session = open();
    assert_eq!(session.play("", &plan.variants, 7, 10..60).unwrap(), played);
    assert_eq!(session.step("fit", (0, 1), || Ok(9.0)).unwrap(), 0.1 + 0.2);
    drop(session);

    let astray = open().play("", &plan.variants, 8, 10..60).unwrap_err();
    assert!(astray.to_string().contains("other games"), "{astray}");
}

#[test]
fn pairing_finds_the_exact_difference_with_a_narrower_interval() {
    let figures = run(HEAD_START).figures(2);
    let (alone, paired) = (figures.metrics["win.seat1"], figures.versus_baseline["win.seat1"]);
    assert_agrees(paired, 0.513_379 - 0.534_698);
    assert!(paired.high - paired.low < (alone.high - alone.low) / 2.0);
}

#[test]
fn rotation_tells_the_bot_from_the_seat() {
    let metrics =
        run("game = 'pig'\ngames = 200_000\nrotate = true\nbots = ['hold:20', 'hold:25']").figures(0).metrics;
    assert_agrees(metrics["win.bot1"], (0.520_034 + 1.0 - 0.543_482) / 2.0);
    assert_agrees(metrics["win.seat1"], (0.520_034 + 0.543_482) / 2.0);
}

#[test]
fn a_rotated_bot_keeps_its_own_wins() {
    let study =
        "game = 'pig'\ngames = 300\nrotate = true\nbots = ['hold:0', 'hold:20', 'hold:0']\nsetup.players = 3";
    let metrics = run(study).figures(0).metrics;
    assert_eq!((metrics["win.bot2"].mean, metrics["win.seat3"].mean), (1.0, 1.0 / 3.0));
}

#[test]
fn the_move_cap_stops_a_game_that_cannot_end() {
    let metrics = run("game = 'pig'\ngames = 10\nbots = 'hold:0'\nmove_cap = 500").figures(0).metrics;
    let means = ["unfinished", "decisions", "win.seat1", "win.seat2"].map(|name| metrics[name].mean);
    assert_eq!(means, [1.0, 500.0, 0.0, 0.0]);
}

#[test]
fn a_sweep_compares_each_variant_with_the_first_at_the_same_value() {
    let plan = study(&format!("{HEAD_START}\n[sweep]\n'setup.target' = [50, 100]")).unwrap().plan().unwrap();
    let baselines: Vec<_> = plan.variants.iter().map(|variant| variant.baseline).collect();
    assert_eq!(baselines, [None, None, Some(0), Some(1), Some(0), Some(1)]);
    assert_eq!(plan.variants[5].name, "four, setup.target=100");
    assert_eq!(plan.variants[4].setup.tree()["target"], 50);
}

#[test]
fn bad_studies_are_refused_with_the_line_and_the_cure() {
    let cases = [
        ("title = 'x'", "names no game", "game = "),
        ("game = 'pgi'", "line 1: unknown game", "pig"),
        ("game = 'pig'\ngames = 0", "line 2: `games` cannot be 0", "from 1 to"),
        ("game = 'pig'\nsead = 1", "line 2: unknown key `sead`", "Did you mean `seed`?"),
        (
            "game = 'pig'\n[setup]\n\ntarjet = 1",
            "line 4: unknown key `setup.tarjet`",
            "Did you mean `target`?",
        ),
        ("game = 'pig'\nbots = 'randon'", "line 2: unknown bot", "Did you mean `random`?"),
        ("game = 'pig'\nbots = ['random']", "line 2: `bots` names 1 for 2 seats", "each seat"),
        (
            "game = 'pig'\n[[variant]]\n[[variant]]\nsetup.players = 9",
            "line 4: `setup.players` cannot be 9",
            "2 to 6",
        ),
        ("game = 'pig'\n[[variant]]\nseed = 2", "line 3: a variant cannot set the key `seed`", "setup"),
        (
            "game = 'pig'\n[[variant]]\nname = 'a'\n[[variant]]\nname = 'a'",
            "line 5: the name `a`",
            "own name",
        ),
        ("game = 'pig'\n[variant]\nname = 'a'", "line 2: `variant` must be a list", "[[variant]]"),
        ("game = 'pig'\n[sweep]\n'setup.target' = 5", "line 3: the sweep of `setup.target`", "[3, 4, 5]"),
    ];
    for (text, problem, cure) in cases {
        let error = refusal(text);
        assert!(
            error.starts_with("study.toml") && error.contains(problem) && error.contains(cure),
            "{error}"
        );
    }
}

#[test]
fn a_sweep_past_the_limit_is_refused() {
    let values: Vec<u32> = (1..=40).collect();
    let error =
        refusal(&format!("game = 'pig'\n[sweep]\n'setup.target' = {values:?}\nmove_cap = {values:?}"));
    assert!(error.contains("1600 cells, over the limit of 1000"), "{error}");
}

#[test]
fn a_large_sweep_gives_each_cell_the_figures_that_it_has_alone() {
    let study = "game = 'heroscape'\ngames = 2\nbots = 'random'\nsetup.armies = ['Finn', 'Thorgrim']";
    let points: Vec<u16> = (100..260).collect();
    let sweep = run(&format!("{study}\n[sweep]\n'setup.points.1' = {points:?}"));
    assert!(sweep.variants.iter().map(|variant| variant.metrics.len()).sum::<usize>() > 50_000);
    assert!(std::ptr::eq(sweep.variants[0].charts(), sweep.variants[1].charts()));
    assert_eq!(sweep.figures(159).metrics, run(study).figures(0).metrics);
}
