import { packedCredits } from "../packed";
import { showDialog } from "./dialogs";

export function showCredits(): Promise<unknown> {
  return showDialog(
    "Licences",
    <>
      <p>glman and the GLIB language are the work of Mike Bailey, at Oregon State University.</p>
      <div class="licences wide">
        {packedCredits().map(({ name, licence }) => (
          <details key={name}>
            <summary>{name}</summary>
            <pre>{licence}</pre>
          </details>
        ))}
      </div>
    </>,
  );
}
