title: When is corruption past redeeming?
about: >-
  For a year, each week brings one temptation and one chance to atone. From how many corruption dice can a
  character still find the way back? The pull of each die is an assumed figure, so try the variants.
use: [corruption_dice]
characters: 200_000

population:
  sinner:
    each: { corruption: [0, 2, 4, 6, 8] }

regime:
  - for: 52 weeks
    exposure:
      - do: temptation; chance_to_atone
        every: week

metrics:
  clean: { chance: holy_fx_allowed, about: Ends the year with no corruption. }
  lost: { chance: corruption >= 10, about: Ends it with ten dice or more. }

expect:
  - sinner[2].clean > 95%
  - sinner[4].clean between 53% and 61%
  - sinner[6].lost > 92%

variants:
  weak_pull: { corruption_pull: 5% }
  strong_pull: { corruption_pull: 20% }
