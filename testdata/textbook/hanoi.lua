local function solve(n, from, to, spare)
  if n > 0 then
    solve(n - 1, from, spare, to)
    io.write(from, " ", to, "\n")
    solve(n - 1, spare, to, from)
  end
end

local n = io.read("*n")
io.write(string.format("%d\n", 2 ^ n - 1))
solve(n, 1, 3, 2)
