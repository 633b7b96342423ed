//! What a report says and draws.

use serde_json::{Value, json};

use super::cards::Kind;
use super::metrics::{Breakdown, STAGES, SWINGS, covers_in, heimdall_bonuses};
use super::rules::{Reroll, Role, Valhalla};
use crate::games::{Alarm, Chart, ChartKind, Finding, Highlight, Outline, Ruling};

const STAND_IN: &str = "The Valhalla deck is a model-made stand-in and some base rules are assumed, so these \
                        figures do not describe the boxed game.";
const REAL_CARDS: &str = "For real figures, run `norn new valhalla`, type your own cards into the sheet that it \
                          writes, and run its study.";
const MIXED: &str = "Your own cards are played beside cards that are a model-made stand-in, and some base rules \
                     are assumed, so these figures do not describe the boxed game.";
const OWN_CARDS: &str = "Some of Valhalla's base rules are assumed, and there are no Jarls.";

const BATTLE_AXIS: &str = "Change in the helped side's chance to win the battle";
const GAME_AXIS: &str = "Change in the helped player's chance to win the game";
/// More games than this without a battle mean that the deck or the bots do not work as meant.
const MOST_PEACEFUL: f64 = 0.05;

pub fn outline(game: &Valhalla) -> Outline {
    let has = |is_own| game.cards.all().any(|card| game.cards.listed(card).is_own == is_own);
    let caveats: &[&str] = match (has(false), has(true)) {
        (false, _) => &[OWN_CARDS],
        (true, true) => &[MIXED],
        (true, false) if game.has_own_sheet => &[STAND_IN],
        (true, false) => &[STAND_IN, REAL_CARDS],
    };
    let mut outline = Outline {
        caveats: caveats.iter().map(|&caveat| caveat.to_owned()).collect(),
        rulings: [switches(game), fixed_rulings(game)].concat(),
        telling: vec![Highlight::new("comeback.deficit", "The biggest comeback")],
        about: super::about::about(game),
        ..Outline::default()
    };
    if game.forks && game.has_thor() {
        add_thor(game, &mut outline);
    }
    if game.forks {
        add_asgard(game, &mut outline);
    }
    outline.findings.extend([
        Finding::new("battle.attacker_wins", "The attacker wins {} of battles."),
        Finding::new(
            "battle.smaller_squad_wins",
            "Where squads differ in size, the smaller wins {} of battles.",
        ),
        Finding::new("comeback.rate", "The player who is last at half-time wins {} of games."),
        Finding::new("turns", "A game lasts {} turns, counting every player's."),
    ]);
    outline.findings.extend([
        Finding::new(
            "battle.early.attacker_wins",
            "In the first half of the deck, the attacker wins {} of battles.",
        ),
        Finding::new(
            "battle.last_round.attacker_wins",
            "In the last round, the attacker wins {} of battles.",
        ),
        Finding::new("tactics.last_round", "{} of tactics are played in the last round."),
    ]);
    let by_stage =
        |figure: &str| STAGES.map(|(key, stage)| (stage.to_owned(), format!("battle.{key}.{figure}")));
    outline.charts.push(
        Chart::new(
            ChartKind::Bars,
            "battles-by-stage",
            "Who wins battles, by stage of the game",
            ["Stage", "Share of battles won"],
        )
        .series("the attacker", by_stage("attacker_wins"))
        .series("the smaller squad", by_stage("smaller_squad_wins")),
    );
    let finding =
        Finding::new("no_battle", "There is no battle at all in {} of games. Watch a replay to see why.");
    outline.alarms.push(Alarm { finding, above: MOST_PEACEFUL });
    outline
}

fn add_thor(game: &Valhalla, outline: &mut Outline) {
    outline.findings.extend([
        Finding::new(
            "thor.battle_swing",
            "A Thor card changes the helped side's chance to win the battle by {}.",
        ),
        Finding::new(
            "thor.giver_swing",
            "Playing it, against keeping it, changes the giver's chance to win the game by {}.",
        ),
        Finding::new(
            "thor.helped_swing",
            "A Thor card changes the helped player's chance to win the game by {}.",
        ),
        Finding::new(
            "thor.opponent_swing",
            "A Thor card changes the opponent's chance to win the game by {}.",
        ),
        Finding::new(
            "thor.playing_swing",
            "Playing Thor cards, against never playing any, changes a player's chance to win by {}.",
        ),
        Finding::new(
            "thor.kingmaking",
            "In {} of games, a Thor card from a giver who loses either way changes the winner.",
        ),
        Finding::new("thrown_away.thor", "Players throw away {} of the Thor cards that they draw."),
    ]);
    outline.telling.push(Highlight::new("thor.largest_glory_swing", "The largest Thor swing"));
    let points = |by: Breakdown, swing: &str| points(by.groups(game), swing);
    outline.charts.extend([
        Chart::new(ChartKind::Ranking, "thor-cards", "Battle swing of each Thor card", ["Card", BATTLE_AXIS])
            .series("", points(Breakdown::Card, "battle_swing")),
        Chart::new(ChartKind::Ranking, "thor-games", "Game swing of each Thor card", ["Card", GAME_AXIS])
            .series("", points(Breakdown::Card, "helped_swing")),
        Chart::new(ChartKind::Ranking, "thor-bonus-games", "Game swing of each bonus", ["Bonus", GAME_AXIS])
            .series("", points(Breakdown::Bonus, "helped_swing")),
        Chart::new(
            ChartKind::Ranking,
            "thor-givers",
            "What each Thor card does for its giver",
            ["Card", "Change in the giver's chance to win the game"],
        )
        .series("", points(Breakdown::Card, "giver_swing")),
        Chart::new(ChartKind::Bars, "thor-bonuses", "Battle swing of each bonus", ["Bonus", BATTLE_AXIS])
            .series("cards that were played", points(Breakdown::Bonus, "battle_swing"))
            .series("every chance to play one", points(Breakdown::Bonus, "playable_swing")),
    ]);
    let tables =
        ["Card", "Bonus", "Eligibility symbol", "Helped side", "Helped squad's size", "Stage of the game"];
    for (by, label) in Breakdown::ALL.into_iter().zip(tables) {
        let (name, title) =
            (format!("thor-by-{}", by.name()), format!("Thor's swings by {}", label.to_lowercase()));
        let table = Chart::new(ChartKind::Table, &name, title, [label, "Change in a chance"]);
        outline.charts.push(by.groups(game).into_iter().fold(table, |table, (group, stem)| {
            let heads = ["Battle", "Giver's game", "Helped player's game", "Opponent's game"];
            table.series(
                group,
                heads.iter().zip(SWINGS).map(|(&head, swing)| (head.into(), format!("{stem}.{}", swing.0))),
            )
        }));
    }
}

fn add_asgard(game: &Valhalla, outline: &mut Outline) {
    let exhibits = [
        (
            "heimdall",
            "Heimdall bonus",
            "holder",
            heimdall_bonuses(game),
            "Holding the Heimdall help card until the next battle",
        ),
        ("cover", "covering ability", "owner", covers_in(game), "A Warrior of Asgard's ability"),
    ];
    for (stem, thing, owner, groups, subject) in exhibits.into_iter().filter(|exhibit| !exhibit.3.is_empty())
    {
        let sentence = format!("{subject} changes its {owner}'s chance to win the game by {{}}.");
        outline.findings.push(Finding::new(format!("{stem}.win_swing"), sentence));
        let (wins, lead) = (
            format!("Change in the {owner}'s chance to win"),
            format!("Change in the {owner}'s final lead, in glory"),
        );
        outline.charts.extend([
            Chart::new(
                ChartKind::Ranking,
                &format!("{stem}-wins"),
                format!("Worth of each {thing}"),
                ["Ability", &wins],
            )
            .series("", points(groups.clone(), "win_swing")),
            Chart::new(
                ChartKind::Bars,
                &format!("{stem}-glory"),
                format!("Worth in glory of each {thing}"),
                ["Ability", &lead],
            )
            .series("", points(groups, "glory_swing")),
        ]);
    }
}

fn points(groups: Vec<(String, String)>, swing: &str) -> Vec<(String, String)> {
    groups.into_iter().map(|(label, stem)| (label, format!("{stem}.{swing}"))).collect()
}

fn switches(game: &Valhalla) -> Vec<Ruling> {
    let (rules, removed) = (&game.rules, game.cards_removed);
    let either = |key: &str, on: bool, [yes, no]: [&str; 2], [if_on, if_off]: [Value; 2]| {
        Ruling::switch(if on { yes } else { no }, &format!("rules.{key}"), [if on { if_off } else { if_on }])
    };
    let flag = |key: &str, on: bool, texts: [&str; 2]| either(key, on, texts, [json!(true), json!(false)]);
    let shield = |key: &str, which: &str, glory: u8| {
        let others = glory.checked_sub(1).into_iter().chain([glory + 1]);
        Ruling::switch(
            format!("A shield that is {which} is worth {glory} glory."),
            &format!("rules.{key}_shield_glory"),
            others,
        )
    };
    vec![
        Ruling::switch(
            format!("{removed} cards are removed from the deck unseen."),
            "rules.cards_removed",
            (removed > 0).then_some(0).into_iter().chain([removed + 20]),
        ),
        flag(
            "replace_warriors",
            rules.replace_warriors,
            ["A full squad may discard a warrior to take a newcomer.", "A full squad takes no newcomer."],
        ),
        either(
            "reroll",
            rules.reroll == Reroll::Any,
            [
                "Giving up a die buys a reroll of any of the other dice.",
                "Giving up a die buys a reroll of one other die.",
            ],
            [json!(Reroll::Any), json!(Reroll::One)],
        ),
        either(
            "ties",
            rules.ties == Role::Attacker,
            ["The attacker wins a tie.", "The defender wins a tie."],
            Role::BOTH.map(|role| json!(role)),
        ),
        flag(
            "defender_chooses",
            rules.defender_chooses,
            [
                "A winning defender sends as many activated warriors to Valhalla as they like.",
                "A winning defender sends every activated warrior to Valhalla.",
            ],
        ),
        flag(
            "tactics_score",
            rules.tactics_score,
            ["The winner's tactics go to Valhalla.", "Tactics are discarded, even the winner's."],
        ),
        flag(
            "last_round",
            rules.last_round,
            [
                "Once the end is triggered, everyone takes one more turn.",
                "The turn that triggers the end is the last.",
            ],
        ),
        flag(
            "ragnarok",
            rules.ragnarok,
            [
                "At the end everyone rolls once more, unopposed, and sends the activated warriors to Valhalla.",
                "There is no last roll at the end.",
            ],
        ),
        shield("own", "kept", rules.own_shield_glory),
        shield("captured", "captured", rules.captured_shield_glory),
    ]
}

fn fixed_rulings(game: &Valhalla) -> Vec<Ruling> {
    let base = [
        "There are no Jarls and no hand limit. Discards lie face up. A draw from the empty deck gives nothing.",
        "An attack needs a warrior on each side, and a defender with a shield left.",
        "The dice show axe, sword, spear, bow, shield and X. They are assigned when the side stops rolling, so that no further warrior could be activated.",
        "A side plays any number of tactics, after its first roll and before it stops. The last roll of the game has rerolls, but no tactics or bonuses.",
        "A side that activates nobody has strength 0, and as the attacker it loses. A tie for the most glory shares the win.",
    ];
    let thor = [
        "Bystanders decide on Thor's Support clockwise from the attacker, and see earlier plays. Eligibility counts whole squads.",
    ];
    let asgard = [
        "Nobody holds the Heimdall help card until a battle is lost. Only phase B draws 3.",
        "A Warrior of Asgard must be activated before it helps another, and does nothing for `same` symbols.",
        "Heimdall's bonus for the opponent's squad is +1 a warrior. The die that he turns may show an X.",
    ];
    let has_thor = game.cards.of_kind(Kind::Thor).next().is_some();
    let texts = base
        .into_iter()
        .chain(thor.into_iter().filter(|_| has_thor))
        .chain(asgard.into_iter().filter(|_| game.asgard));
    texts.map(Ruling::fixed).collect()
}
