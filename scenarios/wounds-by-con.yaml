title: How many sword blows do wound points stop?
about: >-
  A longsword lands every round. As written, the pools come from the Con modifier; the variant takes them from the
  score, as the rule for undead does.
use: [wounds]
clock: round
characters: 200_000

params:
  sword: { default: 1d8 + 1, about: The damage of each blow. }

population:
  warrior:
    each: { con: [8, 10, 12, 14, 16, 18] }

regime:
  - for: 30 rounds
    exposure:
      - damage(sword)

metrics:
  blows_to_kill: { first: dead }
  killed_by_first_blow: { chance: dead, at: 1 }

expect:
  - warrior[10].killed_by_first_blow > 99%
  - warrior[14].killed_by_first_blow between 48% and 52%
  - warrior[18].blows_to_kill between 2.6 and 2.8

variants:
  from_the_score: { wounds_from_score: true }
