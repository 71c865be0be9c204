title: The madness dice spiral
about: >-
  An investigator sees a gruesome death every other week for a year. Each failure adds a die to a pool of
  which the lowest counts. Does a better Will stop the slide, or does only therapy?
use: [madness_dice]
characters: 200_000

params:
  trauma_dc: { default: 15, min: 10, max: 30, about: The DC of each trauma. }
  days_between: { default: 14, min: 1, max: 60, about: Days from one trauma to the next. }

state:
  in_therapy: false

population:
  alone:
    each: { base_will: [4, 8, 12, 13, 14] }
  treated: { base_will: 4, in_therapy: true }

regime:
  - for: 52 weeks
    exposure:
      - if: in_therapy
        do: therapy
      - do: trauma(trauma_dc)
        every: days_between

metrics:
  madness: { value: madness }
  severe: { chance: mad_enough_for(severe_derangement), about: Has the six dice of a severe derangement. }

expect:
  - alone[8].severe > 99%
  - alone[12].severe between 54% and 63%
  - alone[13].severe between 9% and 14%
  - treated.madness < 0.6

variants:
  weekly_traumas: { days_between: 7 }
  no_time_to_heal: { days_between: 6 }
