name: Tower of Hanoi
uuid: 6f1d3c52-8a47-4b0e-9c35-2e7a1d94b6f8
license: unknown
validation: custom
