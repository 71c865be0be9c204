title: Nine boxes of stress, and when to resist
about: >-
  A scoundrel may resist any consequence, at a cost in stress of 6 less the highest die of a pool. A full track
  empties and leaves a trauma, and four traumas retire the character. Is it wiser to resist everything, or to
  take the harm when the track is nearly full?
clock: score

params:
  boxes: { default: 9, min: 4, max: 14, about: The length of the stress track. }
  last_trauma: { default: 4, min: 1, max: 6, about: This many traumas retire a character. }
  margin: { default: 3, min: 0, max: 6, about: The careful resist only with more free boxes than this. }
  relief: { default: 1d6, about: Stress cleared after each score. }

state:
  rating: { start: 2, about: Dice in the resistance pool. }
  stress: { start: 0, min: 0 }
  traumas: 0
  harm: 0

fates: [retired]

rules:
  will_resist: true
  consequence: if will_resist { resist } else { harm += 1 }
  resist: |
    stress += 6 - highest((rating)d6)
    if stress >= boxes {
      stress = 0
      traumas += 1
      if traumas == last_trauma { end retired }
    }

population:
  bold:
    about: Resists every consequence.
  careful:
    about: Takes the harm when the track is nearly full.
    replace:
      will_resist: boxes - stress > margin

regime:
  - for: 20 scores
    exposure:
      - do: consequence
        times: 1d4
      - stress -= relief

metrics:
  traumas: { value: traumas }
  harm: { value: harm }
  first_trauma: { first: traumas > 0 }
  # The track fills and empties within one score, so watch every write.
  worst_stress: { peak: stress, watch: always }

expect:
  - careful.retired < bold.retired
  - careful.retired < 1%
  - careful.harm between 5 and 15 # the price of caution
