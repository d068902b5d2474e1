//! The completions and the manual page, which must cover all that the help does.

use assert_cmd::cargo::cargo_bin_cmd;

fn printed(arguments: &[&str]) -> String {
    let run = cargo_bin_cmd!("avalanche-chess").args(arguments).assert().success().stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// Each command that the help lists, with the names of its long options.
fn commands() -> Vec<(String, Vec<String>)> {
    let options = |command: &str| {
        let help = printed(&[command, "-h"]);
        let rows = help.lines().filter(|line| line.trim_start().starts_with('-'));
        let names = rows.filter_map(|row| row.split_whitespace().find_map(|word| word.strip_prefix("--")));
        names.filter(|name| *name != "help").map(str::to_owned).collect()
    };
    let help = printed(&["-h"]);
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = rows.map_while(|row| row.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<(String, Vec<String>)> =
        names.filter(|name| !["", "help"].contains(name)).map(|name| (name.into(), options(name))).collect();
    assert!(commands.iter().any(|(name, options)| name == "perft" && options.contains(&"divide".into())));
    commands
}

#[test]
fn each_shell_completes_every_command_and_option() {
    let commands = commands();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = printed(&["completions", shell]);
        for word in commands.iter().flat_map(|(name, options)| options.iter().chain([name])) {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_command_and_its_option() {
    let script = printed(&["completions", "bash"]);
    for (words, completed) in [("perf", "perft\n"), ("perft --div", "--divide\n")] {
        let press_tab = format!(
            r#"{script}
            COMP_WORDS=(avalanche-chess {words})
            COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            completer=$(complete -p avalanche-chess | sed 's/.*-F \([^ ]*\).*/\1/')
            "$completer" avalanche-chess "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
            echo "${{COMPREPLY[@]}}""#
        );
        assert_cmd::Command::new("bash").write_stdin(press_tab).assert().success().stdout(completed);
    }
}

#[test]
fn an_unknown_shell_is_bad_usage() {
    cargo_bin_cmd!("avalanche-chess").args(["completions", "cmd"]).assert().code(2).stdout("");
}

#[test]
fn the_manual_has_each_option_under_its_command() {
    let page = printed(&["manual"]).replace("\\-", "-");
    assert!(page.contains(".TH AVALANCHE-CHESS 1 "));
    assert!(page.contains(".SS endings build\n") && page.contains("\\fB--men\\fR"));
    for (name, options) in commands() {
        let heading = format!("{name}\n");
        let section = page.split("\n.SS ").find(|section| section.starts_with(&heading)).expect(&name);
        for option in options {
            assert!(section.contains(&format!("\\fB--{option}\\fR")), "{name} lacks --{option}");
        }
    }
    assert!(page.contains(".nf\n  avalanche-chess bench\n.fi\n"));
}
