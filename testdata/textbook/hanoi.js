const n = Number(require("fs").readFileSync(0, "utf8"));
const lines = [2 ** n - 1];

function move(n, from, to, spare) {
  if (n === 0) return;
  move(n - 1, from, spare, to);
  lines.push(`${from} ${to}`);
  move(n - 1, spare, to, from);
}

move(n, 1, 3, 2);
console.log(lines.join("\n"));
