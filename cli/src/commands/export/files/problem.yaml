name: Pots
source: After POJ 3414
validation: custom
