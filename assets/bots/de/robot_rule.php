<?php
// Die Regel der Roboter, wie sie auf dem Aufgabenblatt steht.
// So startest du sie: gridarium robots --bot "cmd:php robot_rule.php"
//
// Für jeden Roboter, der an der Reihe ist, liest das Programm eine Zeile und gibt seinen Zug als
// eine Zeile aus. Alles andere, etwa Testausgaben, schreibst du nach STDERR.
declare(strict_types=1);

// Der erste Index ist dy + 1, der zweite dx + 1.
const MOVES = [['NW', 'N', 'NE'], ['W', 'H', 'E'], ['SW', 'S', 'SE']];

class Robot
{
    // Die Richtungen, in die dieser Roboter ausweicht.
    private int $xDirection = 1;
    private int $yDirection = 1;

    // Wählt den Zug für diesen Roboter. Hier kannst du die Regel schlauer machen.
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

    // Die Umgebung (area) hat 5 mal 5 Felder, Zeile für Zeile. Der Roboter steht in der Mitte.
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
