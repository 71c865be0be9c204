title: Wild naturals
about: >-
  A natural 20 or 1 swings the total instead of settling the matter, on every save, check and attack of every
  book. From "Natural 20s and 1s" in the Lilium variant rules.
use: [core]

params:
  wild_high: { default: 30, min: 20, max: 100, about: What a natural 20 counts as. }
  wild_low: { default: -10, min: -100, max: 1, about: What a natural 1 counts as. }

replace:
  core.judge:
    about: >-
      A natural 20 or 1 calls for a second d20. Only the same face again is an outright success or failure;
      otherwise the swung total stands against the DC.
    do: |
      if die == 20 {
        let margin = wild_high + bonus - dc
        return if d20 == 20 then max(margin, 0) else margin
      }
      if die == 1 {
        let margin = wild_low + bonus - dc
        return if d20 == 1 then min(margin, -1) else margin
      }
      return original(die, bonus, dc, automatic)
