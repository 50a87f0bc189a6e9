"""Right. It keeps, for each turn, how far right the mover can start and still win."""

for _ in range(int(input())):
    _, rows, _ = map(int, input().split())
    sequence = input().split()
    board = [input() for _ in range(rows)]
    frontier = [0] * (len(sequence) + 1)
    for line in reversed(board):
        end_of = {value: end for end, value in enumerate(line.split(), 1)}
        for turn, value in enumerate(sequence):
            if end_of.get(value, 0) >= max(frontier[turn], frontier[turn + 1]):
                frontier[turn] = end_of.get(value, 0)
    print("T" if frontier[0] else "N")
