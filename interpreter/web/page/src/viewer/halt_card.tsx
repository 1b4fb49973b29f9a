// The card that stands in the picture's place when the program isn't running.

import { render } from "preact";
import { Button } from "../view/button";
import { Card } from "../view/parts";

export interface Halt {
  title: string;
  text: string;
  /** The label of the button that starts the program again, if that may help. */
  retry?: string;
}

export function showHalt(place: HTMLElement, halt: Halt | undefined, retry: () => void): void {
  place.role = halt ? "alert" : null;
  render(
    halt && (
      <Card title={halt.title} text={halt.text}>
        {halt.retry && (
          <Button kind="primary" onClick={retry}>
            {halt.retry}
          </Button>
        )}
      </Card>
    ),
    place,
  );
}
