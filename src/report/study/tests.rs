use crate::games::{Chart, ChartKind, Finding, Highlight, Ruling};
use crate::report::{self, Neighbours};
use crate::study::{OutputFile, Results};
use crate::testing::{run, study};

const MARKUP: &str = r#"=1+1 <img src=x> </script> [a](b) *c* | "d" &amp;"#;

/// A study in which every title and name is [`MARKUP`].
fn marked_up(variants: &str) -> Results {
    let mut results = run(&format!("game = 'pig'\ngames = 40\ntitle = '{MARKUP}'\n{variants}"));
    for variant in &mut results.variants {
        variant.metrics.iter_mut().for_each(|metric| metric.label = MARKUP.into());
        variant.warnings.push(MARKUP.into());
        let outline = &mut variant.outline;
        outline.caveats.push(MARKUP.into());
        outline.rulings.push(Ruling::switch(MARKUP, MARKUP, [MARKUP]));
        outline.findings.push(Finding::new("decisions", format!("{MARKUP} {{}}")));
        outline.telling.push(Highlight::new("decisions", MARKUP));
        for kind in [ChartKind::Bars, ChartKind::Ranking, ChartKind::Curves, ChartKind::Table] {
            let points =
                ["win.seat1", "win.seat2"].map(|metric| (format!("{MARKUP} {metric}"), metric.to_owned()));
            let chart = Chart::new(kind, &format!("../{MARKUP}{kind:?}"), MARKUP, [MARKUP; 2]);
            outline.charts.push(chart.series(MARKUP, points));
        }
        *variant = variant.clone().sharing();
    }
    results
}

fn files_ending(ending: &str) -> Vec<(String, String)> {
    let named = format!("[[variant]]\nname = '{MARKUP}'\n[[variant]]\nname = '@{MARKUP}'\n");
    let swept = format!("{named}[sweep]\n'setup.target' = [20, 30, 40]\n");
    let studies = [named, format!("{swept}'setup.players' = [2, 3]"), swept];
    let files = studies
        .iter()
        .flat_map(|variants| report::files(&marked_up(variants), &Neighbours::default()).unwrap());
    let text = |file: OutputFile| (file.name.clone(), String::from_utf8(file.contents()).unwrap());
    let found: Vec<_> = files.filter(|file| file.name.ends_with(ending)).map(text).collect();
    assert!(found.iter().any(|(_, text)| text.contains("=1+1")), "no {ending} file has the text");
    found
}

#[test]
fn markup_stays_text_in_html_and_svg() {
    for (name, text) in [files_ending(".html"), files_ending(".svg")].concat() {
        assert!(!text.contains("<img") && !text.contains("\"d\" &amp;<"), "{name}");
        assert_eq!(text.matches("</script>").count(), text.matches("<script").count(), "{name}");
    }
    assert!(files_ending(".html")[0].1.contains("<h1>=1+1 &lt;img src=x&gt; &lt;/script&gt;"));
}

#[test]
fn markup_stays_text_in_markdown() {
    for (name, text) in files_ending(".md") {
        let prose: String = text.split("```").step_by(2).collect();
        assert!(
            ["<img", "[a](b)", "*c*", " | \"d\""].iter().all(|markup| !prose.contains(markup)),
            "{name}: {prose}"
        );
    }
}

#[test]
fn no_cell_of_a_csv_file_is_a_formula() {
    for (name, text) in files_ending(".csv") {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        for row in reader.records() {
            for cell in &row.unwrap() {
                assert!(
                    !cell.starts_with(['=', '+', '-', '@']) || cell.parse::<f64>().is_ok(),
                    "{name}: {cell}"
                );
            }
        }
    }
}

#[test]
fn no_name_leads_a_file_out_of_its_folder() {
    for (name, _) in files_ending("") {
        assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c)), "{name}");
    }
}

#[test]
fn markup_stays_text_in_a_replay() {
    let text = format!("game = 'pig'\ngames = 1\ntitle = '{MARKUP}'\n[[variant]]\nname = '{MARKUP}'");
    let plan = study(&text).unwrap().plan().unwrap();
    let (mut events, _) = plan.variants[0].game.replay(1, 0);
    events[0].text = MARKUP.into();
    let page = report::replay_page(MARKUP, &plan.variants[0], 1, 0, events.into_iter().collect());
    assert!(!page.contains("<img"));
    assert_eq!(page.matches("</script>").count(), 2);
}

fn readme(study: &str) -> String {
    let files = report::files(&run(study), &Neighbours::default()).unwrap();
    String::from_utf8(files.into_iter().find(|file| file.name == "README.md").unwrap().bytes).unwrap()
}

fn first_screen(study: &str) -> String {
    report::terminal(&run(study), &Neighbours::default())
}

fn assert_in_order(text: &str, parts: &[&str]) {
    let places = parts.iter().map(|part| text.find(part).unwrap_or_else(|| panic!("no {part} in {text}")));
    assert!(places.is_sorted(), "{text}");
}

#[test]
fn the_answer_comes_first_and_the_command_last() {
    let page = readme("game = 'pig'\ngames = 4000\nbots = 'hold:20'\nsetup.head_start = [30, 0]");
    let first =
        ["**Seats are unfair.** Player 1 wins", "wins-by-seat.svg", "What to change", "How far to trust"];
    let rest =
        ["## The game", "## Watch", "## Tables", "## Method", "norn run study.toml --seed 1 --games 4000"];
    assert_in_order(&page, &[&first[..], &rest].concat());
}

const FAR: &str =
    "game = 'pig'\ngames = 3000\nbots = 'hold:20'\n[[variant]]\nname = 'far'\nsetup.head_start = [60, 0]\n";

#[test]
fn an_unfair_variant_is_never_offered_as_the_change() {
    let text = first_screen(&format!("{FAR}[[variant]]\nname = 'near'\nsetup.head_start = [20, 0]"));
    assert!(text.contains("What to change: Raise Player 2's head start."), "{text}");
    assert!(text.contains("--vary setup.head_start.2=0..99 --target win.seat2=0.5"), "{text}");
}

#[test]
fn a_fair_variant_is_offered_in_words() {
    let text = first_screen(&format!("{FAR}[[variant]]\nname = 'even'\nsetup.head_start = [0, 5]"));
    assert!(text.contains("Play it as in “even” (Player 1's head start: 0, not 60; Player 2's"), "{text}");
}

#[test]
fn a_variant_that_a_caution_undermines_is_not_offered() {
    let text =
        first_screen(&format!("{FAR}[[variant]]\nname = 'cut'\nsetup.head_start = [0, 5]\nmove_cap = 100"));
    assert!(text.contains("The move cap stopped") && !text.contains("Play it as in"), "{text}");
}

#[test]
fn a_fair_baseline_needs_no_change() {
    let variants = "[[variant]]\nsetup.head_start = [0, 5]\n[[variant]]\nsetup.head_start = [60, 0]";
    let text = first_screen(&format!("game = 'pig'\ngames = 3000\nbots = 'hold:20'\n{variants}"));
    assert!(text.contains("[Seats are fair]") && !text.contains("What to change"), "{text}");
}

#[test]
fn seats_that_pass_as_fair_still_have_their_gap_told() {
    let text = first_screen(
        "game = 'pig'\ngames = 20000\nbots = 'hold:20'\nfair.within = 0.2\nsetup.head_start = [8, 0]",
    );
    assert_in_order(&text, &["[Seats are fair]", "Player 1 still wins", "more often than Player 2"]);
}

#[test]
fn a_study_of_bots_leads_with_each_bots_wins() {
    let variant = |bot| format!("[[variant]]\nbots = ['{bot}', 'hold:20', 'hold:20']\n");
    let study = format!(
        "game = 'pig'\ngames = 600\nrotate = true\nsetup.players = 3\n{}{}",
        variant("hold:2"),
        variant("hold:22")
    );
    let text = first_screen(&study);
    assert!(text.lines().nth(1).unwrap().starts_with("  hold:22 wins most"), "{text}");
    assert!(text.contains("and hold:2 least") && !text.contains("Seats are"), "{text}");
}

#[test]
fn a_study_of_an_expansion_leads_with_its_effect_and_shows_its_games() {
    let study = "game = 'valhalla'\ngames = 12\nbots = 'heuristic'\n[[variant]]\n[[variant]]\nsetup.expansions = ['thors-support']";
    let page = readme(study);
    assert_in_order(
        &page,
        &["A Thor card changes the helped side's", "strongest card", "judge the seats", "stand-in"],
    );
    assert_eq!(page.matches("**Caution:**").count(), 1);
    assert!(page.contains("(replays/variant-2-game-") && !page.contains("(replays/game-"), "{page}");
}

#[test]
fn the_storm_gets_its_sentence_after_the_verdict() {
    let text = first_screen(
        "game = 'heroscape'\ngames = 4\nbots = 'heuristic'\nsetup.scenario = 'storm-of-frozen-shards'",
    );
    let parts = [
        "Player 1 wins",
        "army survives rounds 4, 8 and 12 in",
        "storm itself destroys",
        "(attacking, 650 points)",
    ];
    assert_in_order(&text, &parts);
}

#[test]
fn a_study_of_armies_says_who_beats_whom() {
    let armies = "['Marro Warriors', 'Krav Maga Agents, Syvarris, Grimnak']";
    let text =
        first_screen(&format!("game = 'heroscape'\ngames = 16\nbots = 'heuristic'\nsetup.armies = {armies}"));
    assert_in_order(&text, &["Player 2 (", "Syvarris", "beats Player 1 (Marro Warriors)"]);
    assert!(!text.contains("What to change"), "{text}");
}

#[test]
fn a_study_can_name_its_headline_figures() {
    let text = first_screen("game = 'pig'\ngames = 200\nheadline = ['decisions']");
    assert!(text.lines().nth(1).unwrap().contains("ecisions"), "{text}");
    let refusal = study("game = 'pig'\nheadline = ['decision']").unwrap().plan().err().unwrap().to_string();
    assert!(refusal.contains("study.toml, line 2") && refusal.contains("`decisions`"), "{refusal}");
}

#[test]
fn a_sweep_is_told_from_its_printed_cell() {
    let setup = "setup.scenario = 'storm-of-frozen-shards'\nsweep.'setup.storm.roll' = [2, 14]";
    let results = run(&format!("game = 'heroscape'\ngames = 6\nbots = 'heuristic'\n{setup}"));
    assert_eq!(results.focus(), 1);
    let files = report::files(&results, &Neighbours::default()).unwrap();
    let chart = files.iter().find(|file| file.name == "wins-by-seat.svg").unwrap();
    assert_in_order(&String::from_utf8_lossy(&chart.bytes), &["As printed", "Heroscape, study “study”"]);
}

/// The data of each replay page, by the moment that the report's link to it names.
fn replays(text: &str) -> Vec<(String, serde_json::Value, f64)> {
    let plan = study(text).unwrap().plan().unwrap();
    let results = plan.run().unwrap();
    let files = report::replay_files(&plan, &results);
    let each = |featured: crate::study::FeaturedGame| {
        let page = String::from_utf8_lossy(&files.iter().find(|file| file.name == featured.id.file())?.bytes);
        let data = page.split_once("application/json\">")?.1.split_once("</script>")?.0;
        let (metric, figure) = featured.figure?;
        Some((metric.to_owned(), serde_json::from_str(data).unwrap(), figure))
    };
    results.featured_games().into_iter().filter_map(each).collect()
}

fn moment(script: &serde_json::Value, name: &str) -> usize {
    let moments = script["moments"].as_array().unwrap();
    moments.iter().find(|moment| moment[0] == name).unwrap()[1].as_u64().unwrap() as usize
}

#[test]
fn the_deadliest_storm_opens_at_that_storm() {
    let found = replays(
        "game = 'heroscape'\ngames = 6\nbots = 'heuristic'\nsetup.scenario = 'storm-of-frozen-shards'",
    );
    let (name, script, deaths) = found.iter().find(|found| found.0 == "storm.most_deaths").unwrap();
    let steps = script["steps"].as_array().unwrap()[moment(script, name)..].iter();
    let texts: Vec<&str> =
        steps.take_while(|step| step[1] != 2).map(|step| step[0].as_str().unwrap()).collect();
    assert!(texts[0].contains("the storm comes"), "{texts:?}");
    assert_eq!(texts.iter().filter(|text| text.ends_with("is destroyed.")).count() as f64, *deaths);
}

#[test]
fn the_largest_swing_opens_at_its_card_with_the_other_branch() {
    let found =
        replays("game = 'valhalla'\ngames = 8\nbots = 'heuristic'\nsetup.expansions = ['thors-support']");
    let (name, script, _) = found.iter().find(|found| found.0 == "thor.largest_glory_swing").unwrap();
    let step = moment(script, name);
    assert!(script["steps"][step][0].as_str().unwrap().contains("Thor's Support"));
    let branch = &script["branches"].as_array().unwrap().iter().find(|branch| branch[0] == step).unwrap()[1];
    assert_ne!(branch["ending"], script["ending"]);
    assert!(!branch["events"].as_array().unwrap().is_empty());
}

#[test]
fn a_replay_ends_with_the_winner_lit_and_certain() {
    let plan = study("game = 'pig'\nsetup.players = 3").unwrap().plan().unwrap();
    let mut events = Vec::new();
    plan.variants[0].game.narrate(crate::games::Narration::Page, 1, 0, &mut |event| events.push(event));
    let end = events.last().unwrap();
    let lit: Vec<_> =
        end.scene.panels.iter().filter(|panel| panel.lit).map(|panel| panel.seat.unwrap()).collect();
    assert_eq!(end.text, format!("{} wins.", lit[0]));
    assert_eq!((lit.len(), end.notes.chances[lit[0].index()]), (1, 1.0));
    assert!(events.iter().filter(|event| event.notes.chances.len() == 3).count() > 10);
}

#[test]
fn a_cell_of_a_sweep_answers_to_the_parts_that_tell_it_apart() {
    let plan = study("game = 'pig'\n[sweep]\n'setup.target' = [20, 30]\n'setup.players' = [2, 3]")
        .unwrap()
        .plan()
        .unwrap();
    let find =
        |name| plan.variant(Some(name)).map(|variant| &variant.name).map_err(|error| error.to_string());
    assert_eq!(find("players=3, target = 30").unwrap(), "base, setup.target=30, setup.players=3");
    assert!(find("target=30").unwrap_err().contains("fits 2 variants"));
    assert!(find("get=30").unwrap_err().contains("unknown variant"));
}
