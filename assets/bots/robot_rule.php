<?php
// The exercise's rule for the robots. Run it with: gridarium robots --bot "cmd:php robot_rule.php"
//
// Each line of input is one robot's turn, and each line of output its move. Write anything else to STDERR.
declare(strict_types=1);

// By dy + 1, then dx + 1.
const MOVES = [['NW', 'N', 'NE'], ['W', 'H', 'E'], ['SW', 'S', 'SE']];

class Robot
{
    // The directions to dodge in.
    private int $xDirection = 1;
    private int $yDirection = 1;

    // One move for this robot. Make this cleverer.
    public function move(object $turn): string
    {
        $this->checkDirection($turn);
        $dx = $turn->target_x <=> $turn->x;
        $dy = $turn->target_y <=> $turn->y;
        if ($this->isBlocked($turn, $dx, $dy)) {
            $dx += $this->xDirection;
        }
        if ($this->isBlocked($turn, $dx, $dy)) {
            $dy += $this->yDirection;
        }
        return $this->isBlocked($turn, $dx, $dy) ? 'H' : MOVES[$dy + 1][$dx + 1];
    }

    private function checkDirection(object $turn): void
    {
        if ($turn->x === 0) {
            $this->xDirection = 1;
        } elseif ($turn->x === $turn->width - 1) {
            $this->xDirection = -1;
        }
        if ($turn->y === 0) {
            $this->yDirection = 1;
        } elseif ($turn->y === $turn->height - 1) {
            $this->yDirection = -1;
        }
    }

    // The area is 5 by 5 cells, row by row, with the robot in the middle.
    private function isBlocked(object $turn, int $dx, int $dy): bool
    {
        return abs($dx) > 1 || abs($dy) > 1 || $turn->area[5 * ($dy + 2) + $dx + 2] !== 'free';
    }
}

$robots = [];
while (($line = fgets(STDIN)) !== false) {
    $turn = json_decode($line);
    if ($turn->action === 'quit') {
        break;
    }
    $robots[$turn->name] ??= new Robot();
    echo json_encode($robots[$turn->name]->move($turn)), "\n";
}
