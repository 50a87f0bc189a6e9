#![allow(clippy::needless_range_loop)]
// Right. Its first line looks like that of a script.
use std::collections::HashMap;
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let (l, n, m) = (next(), next(), next());
        let mut turn_of = HashMap::new();
        for k in 0..l {
            let value = next();
            if turn_of.len() == k {
                turn_of.entry(value).or_insert(k);
            }
        }
        let turns: Vec<usize> = (0..n * m).map(|_| *turn_of.get(&next()).unwrap_or(&l)).collect();
        let mut least = vec![l + 1; m + 1];
        for row in turns.chunks(m).rev() {
            for c in 0..m {
                if row[c] + 2 <= least[c + 1] {
                    least[c] = least[c].min(row[c]);
                }
            }
            for c in (0..m).rev() {
                least[c] = least[c].min(least[c + 1]);
            }
        }
        println!("{}", if least[0] == 0 { "T" } else { "N" });
    }
}
