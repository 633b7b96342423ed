use crate::games::{Chart, ChartKind, Finding, Ruling, Telling};
use crate::report;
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
        outline.telling.push(Telling::new("decisions", MARKUP));
        for kind in [ChartKind::Bars, ChartKind::Ranking, ChartKind::Curves, ChartKind::Table] {
            let points =
                ["win.seat1", "win.seat2"].map(|metric| (format!("{MARKUP} {metric}"), metric.to_owned()));
            let chart = Chart::new(kind, &format!("../{MARKUP}{kind:?}"), MARKUP, [MARKUP; 2]);
            outline.charts.push(chart.series(MARKUP, points));
        }
    }
    results
}

fn files_ending(ending: &str) -> Vec<(String, String)> {
    let named = format!("[[variant]]\nname = '{MARKUP}'\n[[variant]]\nname = '@{MARKUP}'\n");
    let swept = format!("{named}[sweep]\n'setup.target' = [20, 30, 40]\n");
    let studies = [named, format!("{swept}'setup.players' = [2, 3]"), swept];
    let files = studies.iter().flat_map(|variants| report::files(&marked_up(variants)).unwrap());
    let text = |file: OutputFile| (file.name, String::from_utf8(file.bytes).unwrap());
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

#[test]
fn the_answer_comes_first_and_the_command_last() {
    let files =
        report::files(&run("game = 'pig'\ngames = 4000\nbots = 'hold:20'\nsetup.head_start = [30, 0]"))
            .unwrap();
    let page = files.iter().find(|file| file.name == "README.md").unwrap();
    let page = String::from_utf8_lossy(&page.bytes);
    let parts = [
        "**Unbalanced.** Player 1 wins",
        "What to change",
        "## Charts",
        "## Watch",
        "## Tables",
        "## Assumptions",
        "## Method",
        "norn run study.toml --seed 1 --games 4000",
    ];
    let places = parts.map(|part| page.find(part).unwrap_or_else(|| panic!("no {part} in {page}")));
    assert!(places.is_sorted(), "{page}");
}

#[test]
fn the_advice_helps_the_seat_that_trails_in_the_variant_that_tune_would_play() {
    let variants = "[[variant]]\nname = 'far'\nsetup.head_start = [60, 0]\n\
                    [[variant]]\nname = 'near'\nsetup.head_start = [0, 30]";
    let files = report::files(&run(&format!("game = 'pig'\ngames = 2_000\n{variants}"))).unwrap();
    let page = files.into_iter().find(|file| file.name == "report.html").unwrap();
    let page = String::from_utf8(page.bytes).unwrap();
    assert!(page.contains("“near” came closest to fair") && page.contains("Player 2 needs help in “far”"));
    assert!(page.contains("--vary setup.head_start.2=LOW..HIGH --target win.seat2=0.5"));
}
