title: Can a clinic keep up with the wasteland?
about: >-
  A scavenger meets a mutagen of DC 10 to 20 every week for a year, and a clinic removes one mutation die each
  month. What Fortitude does it take for the clinic to keep up?
use: [mutation_dice]
characters: 200_000

params:
  mutagen_dc: { default: 9 + d11, about: The DC of each week's mutagen. }
  clinic_healing: { default: 1, min: 0, max: 10, about: Dice that each month's visit can remove. }

population:
  scavenger:
    each: { base_fort: [2, 6, 10, 14] }

regime:
  - for: 1 year
    exposure:
      - do: mutagen(mutagen_dc)
        every: week
      - do: regrowth(clinic_healing)
        every: month

metrics:
  mutation: { value: mutation }
  passes_for_human: { chance: mutation <= 2, about: Ends the year with two dice at most. }

expect:
  - scavenger[6].passes_for_human < 4%
  - scavenger[10].passes_for_human between 77% and 84%
  - scavenger[14].passes_for_human > 99%

variants:
  no_cure: { mutation_curable: false }
