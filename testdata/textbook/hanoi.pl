use strict;
use warnings;

sub solve {
    my ($n, $from, $to, $spare) = @_;
    return if $n == 0;
    solve($n - 1, $from, $spare, $to);
    print "$from $to\n";
    solve($n - 1, $spare, $to, $from);
}

my $n = <STDIN>;
print 2**$n - 1, "\n";
solve($n, 1, 3, 2);
