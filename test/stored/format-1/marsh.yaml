params: { dc: 12 }
state: { grit: d2, blight: 0 }
fates: [lost]
regime:
  - name: The marsh
    for: 1d4
    exposure:
      - if d20 + grit < dc { blight += 1 }
      - if blight == 3 { end lost }
metrics:
  blight: { value: blight, by: grit }
  touched: { first: blight > 0 }
expect:
  - lost < 20%
