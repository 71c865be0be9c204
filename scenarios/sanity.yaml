title: Twelve sessions on a percentile sanity track
about: >-
  Each horror calls for a d100 roll at or under current sanity. Passing costs a little and failing costs more,
  so every loss makes the next one likelier. How much does starting sanity matter, and how common are bouts?
clock: session

params:
  bout_loss: { default: 5, min: 1, max: 20, about: Losing this much at once brings a bout of madness. }
  rest: { default: 1d6, about: Sanity regained after each investigation. }

state:
  willpower: 50
  sanity: { start: willpower, min: 0, max: 99 }
  bouts: 0

fates: [broken]

rules:
  # `dice` means that the amount is rolled only when it is used.
  horror(dice pass, dice fail): |
    let loss = if d100 <= sanity then pass else fail
    sanity -= loss
    if loss >= bout_loss { bouts += 1 }
    if sanity == 0 { end broken }

population:
  fragile: { willpower: 35 }
  ordinary: { willpower: 50 }
  steady: { willpower: 70 }

regime:
  # Three investigations of four sessions each.
  - repeat: 3
    phases:
      - name: Clues
        for: 3 sessions
        exposure:
          - horror(0, 1d4) # a body, a whisper
          - do: horror(1, 1d6) # something that should not move
            chance: 50%
      - name: Showdown
        for: 1 session
        exposure:
          - horror(1d4, 2d10) # the thing itself
          - sanity += rest

metrics:
  sanity: { value: sanity, among: not broken, about: Sanity left to those who last. }
  bouts: { value: bouts }
  first_bout: { first: bouts > 0 }

expect:
  - steady.broken < 1%
  - fragile.broken > ordinary.broken
  - ordinary.bouts between 2 and 4
