use super::{assumptions, footnote, open, played_by};
use crate::report::{Cell, Figure, Page, Point, Series, Table, Unit, count, counted, listed};
use crate::study::advice::tune::{Confirmed, Outcome, Setting, Tuned};

pub(crate) fn page(tuned: &Tuned) -> Page {
    let mut page = open("Tuning", &tuned.basis);
    page.answer(answer(tuned));
    for Setting { key, range: [low, high], .. } in &tuned.keys {
        let others = if tuned.keys.len() > 1 { "With the other keys as found, " } else { "" };
        page.answer(match low == high {
            true => format!("{others}{key} = {low} is measurably nearer than its neighbours."),
            false => format!("{others}{key} could as well be anything from {low} to {high}: these games cannot tell them apart."),
        });
    }
    page.note(format!(
        "{} in the variant “{}”. The search took {}; the figure comes from {} more, on a fresh seed.",
        played_by(&tuned.basis),
        tuned.variant,
        counted(tuned.search_games, "game"),
        count(tuned.targets[0].estimate.n),
    ));
    let mut confirmed = Table::new("confirmed", "On a fresh seed", ["Figure", "Target", "Found"]);
    for Confirmed { label, scale, value, estimate, .. } in &tuned.targets {
        let unit = Unit::from(*scale);
        confirmed.row([label.as_str().into(), Cell::Exact(*value, unit), Cell::Figure(*estimate, unit)]);
    }
    page.table(confirmed.in_terminal()).heading("The search");
    for setting in &tuned.keys {
        for index in 0..tuned.targets.len() {
            page.figure(curve(tuned, setting, index));
        }
        page.table(trials(tuned, setting));
    }
    assumptions(&tuned.basis, &mut page);
    page.heading("Method").text(format!(
        "The search tries a few settings side by side under the same luck, drops those that are surely \
         further from the target than the best, and looks closer with more games. The best of many tries is \
         partly lucky, so it is played again with the seed {}, and only that figure is reported.",
        tuned.fresh_seed
    ));
    page
}

fn answer(tuned: &Tuned) -> String {
    let each_key = |word: &dyn Fn(&Setting) -> String| listed(tuned.keys.iter().map(word), usize::MAX - 1);
    let each_target = |word: &dyn Fn(&Confirmed, Unit) -> String| {
        listed(tuned.targets.iter().map(|target| word(target, target.scale.into())), usize::MAX - 1)
    };
    let best = each_key(&|setting| format!("{} = {}", setting.key, setting.best));
    let found =
        each_target(&|target, unit| format!("“{}” is {}", target.label, unit.phrase(target.estimate)));
    let noun = if tuned.targets.len() > 1 { "targets" } else { "target" };
    let wanted = format!("the {noun} of {}", each_target(&|target, unit| unit.exact(target.value)));
    match tuned.outcome {
        Outcome::Met => format!("{best} meets {wanted}, as nearly as these games can tell: {found}."),
        Outcome::SteppedOver => {
            format!(
                "{best} came nearest to {wanted}, but on a fresh seed {found}. Either the target lies between two \
                 settings, or it takes more games to find."
            )
        }
        Outcome::OutOfReach => {
            let searched =
                each_key(&|Setting { key, searched: [low, high], .. }| format!("{key} from {low} to {high}"));
            format!("Nothing found with {searched} meets {wanted}. The nearest is {best}, where {found}.")
        }
    }
}

fn curve(tuned: &Tuned, setting: &Setting, index: usize) -> Figure {
    let (target, Setting { key, best, tried, .. }) = (&tuned.targets[index], setting);
    let points = tried.iter().filter(|trial| trial.estimates[index].n > 0);
    let points = points.filter_map(|trial| Some(Point::at(trial.value.as_f64()?, trial.estimates[index])));
    let (unit, label) = (Unit::from(target.scale), &target.label);
    let title = format!("At {key} = {best}, “{label}” is {}", unit.mean(target.estimate));
    Figure::curves(&format!("{} by {key}", target.metric), title, [Series::new("", points)])
        .axes(key, label, unit)
        .reference(target.value, "Target")
        .footnote(footnote(
            &tuned.basis,
            &format!("{}. Settings far from the target got few games.", played_by(&tuned.basis)),
        ))
}

fn trials(tuned: &Tuned, setting: &Setting) -> Table {
    let columns = [&setting.key].into_iter().chain(tuned.targets.iter().map(|target| &target.label));
    let mut table = Table::new(&format!("tried {}", setting.key), "Settings tried", columns);
    for trial in &setting.tried {
        let figures = trial.estimates.iter().zip(&tuned.targets);
        let figures =
            figures.map(|(&found, target)| Cell::figure((found.n > 0).then_some(found), target.scale.into()));
        table.row([Cell::from(&trial.value)].into_iter().chain(figures));
    }
    table
}
