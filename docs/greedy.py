"""A wrong solution, for the guide: both players take the first cell that they may."""

for _ in range(int(input())):
    _, rows, _ = map(int, input().split())
    sequence = input().split()
    moves = left = 0
    for _ in range(rows):
        row = input().split()
        if moves < len(sequence) and sequence[moves] in row[left:]:
            left = row.index(sequence[moves], left) + 1
            moves += 1
    print("T" if moves % 2 else "N")
