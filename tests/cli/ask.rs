use crate::{assert_refuses, judge};

#[test]
fn questions_get_one_line_each() {
    let cases = [
        ("count -n 64 --rules adjacent", "3433683820292512484657849089280"),
        ("count -n 100 --problem boj-1914", "1267650600228229401496703205375"),
        ("count -n 3 --start 331 --goal 113", "5"),
        ("count -n 7 --pegs 4", "25"),
        ("position 0 -n 3", "111"),
        ("position 4 -n 3", "223"),
        ("position 4 -n 3 --names left,mid,right", "mid,mid,right"),
        ("step mid,mid,right -n 3 --names left,mid,right", "4"),
        ("step 12 -n 1 --pegs 12", "1"),
        (&format!("step {}3 -n 64", "2".repeat(63)), "9223372036854775808"),
    ];
    for (question, answer) in cases {
        judge(&format!("ask {question}")).assert().success().stdout(format!("{answer}\n"));
    }
}

#[test]
fn a_position_off_the_solution_is_status_1_and_a_bad_question_is_3() {
    assert_refuses(&mut judge("ask step 222 -n 3"), 1, "never");
    assert_refuses(&mut judge("ask step 22 -n 3"), 3, "places 2 discs");
    assert_refuses(&mut judge("ask position 8 -n 3"), 3, "from 0 to 7");
    assert_refuses(&mut judge("ask position -1 -n 3"), 3, "from 0 to 7");
}
