use crate::{HANOI, assert_says, judge, objects, stdout};

#[test]
fn every_entrant_moves_the_same_bytes_and_is_ranked() {
    for sink in ["pipe", "file"] {
        let rows = objects(
            &judge(&format!("bench -n 12 --runs 2 --json --sink {sink}"))
                .arg(HANOI)
                .assert()
                .success(),
        );
        let mut names: Vec<&str> =
            rows.iter().map(|row| row["solution"].as_str().unwrap()).collect();
        names.retain(|name| !["floor", "hanoi-kit"].contains(name));
        assert_eq!((names, rows.len()), (vec![HANOI], 3));
        for (rank, row) in (1..).zip(&rows) {
            assert_eq!([&row["rank"], &row["bytes"], &row["runs"]], [rank, 16_385, 2]);
        }
        assert_eq!(rows[0]["ratio"], 1.0);
    }
}

#[cfg(unix)]
#[test]
fn a_solution_that_is_right_only_when_checked_gets_no_rank() {
    for (sink, script) in [
        ("pipe", "[ -e seen ] || $0; touch seen"),
        ("file", "[ -f /dev/stdout ] && $0 | tr 3 2 || $0"),
    ] {
        let mut bench = judge(&format!("bench -n 4 --json --sink {sink} -- sh -c"));
        let folder = crate::folder(&[]);
        let run = bench.args([script, HANOI]).current_dir(&folder).assert().code(1);
        assert_eq!(objects(&run)[2]["verdict"], "wrong-answer");
    }
}

#[test]
fn a_wrong_solution_gets_its_verdict_instead_of_a_rank() {
    let bench = |format: &str| {
        judge(&format!("bench -n 4 --runs 1 {format} --"))
            .args([HANOI, "--to", "2"])
            .assert()
            .code(1)
    };
    let last = objects(&bench("--json")).pop().unwrap();
    assert!(
        last["verdict"] == "wrong-answer"
            && last["rank"].is_null()
            && last["median_seconds"].is_null()
    );
    assert_says(&stdout(&bench("--markdown")), "| wrong answer |");
    assert_says(&stdout(&bench("")), "spare and the target are swapped");
}
