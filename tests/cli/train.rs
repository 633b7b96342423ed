//! `norn train`, and studies that name its models.

use crate::sandbox::Sandbox;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "work/s.toml",
        "game = 'pig'\ngames = 4000\nsetup.target = 40\n[sweep]\n'setup.players' = [2, 3]",
    );
    sandbox
}

#[test]
fn a_trained_model_is_the_same_on_any_threads_and_a_study_can_name_it() {
    let sandbox = sandbox();
    let trained = sandbox.json("train work/s.toml --from-nothing --threads 1 --out one");
    sandbox.text("train work/s.toml --from-nothing --threads 3 --out three");
    sandbox.assert_same_files("one/expert.model", "three/expert.model");
    assert!(trained["against_start"]["low"].as_f64() > trained["par"].as_f64(), "{trained}");

    sandbox.write("work/my, own.model", sandbox.read("one/expert.model"));
    sandbox.write(
        "work/use.toml",
        "game = 'pig'\nsetup.target = 40\nrotate = true\nbots = ['expert:model=my, own.model', 'hold:5']",
    );
    let played = sandbox.json("run work/use.toml --games 2000");
    assert!(played["variants"][0]["metrics"]["win.bot1"]["low"].as_f64().unwrap() > 0.6);
}

#[test]
fn a_model_that_cannot_be_used_is_refused_by_name() {
    let sandbox = sandbox();
    let refuses = |model: &str, said: &str| {
        sandbox
            .write("work/a.model", model)
            .refuses("run work/s.toml --set bots=expert:model=a.model", &["a.model", said]);
    };
    refuses("format = 1\ngame = 'valhalla'\ngames = 0\n[networks]", "plays valhalla, not pig");
    refuses("format = 99", "Install a newer Norn");
    refuses("format = 1\ngame = 'pig'\ngames = 0\n[networks.position]\nbias = [1,", "line 5");
    sandbox.refuses("run work/s.toml --set bots=expert:model=lost.model", &["lost.model"]);
    sandbox.refuses("run work/s.toml --set bots=expert:careful", &["no option `careful`"]);
}
