def solve(n, from, to, spare)
  return if n.zero?

  solve(n - 1, from, spare, to)
  puts "#{from} #{to}"
  solve(n - 1, spare, to, from)
end

n = gets.to_i
puts 2**n - 1
solve(n, 1, 3, 2)
