import { FlaskConical } from "lucide-preact";
import type { JSX } from "preact";
import { apiUrl } from "../api.ts";
import { Message } from "../controls.tsx";
import { Header } from "../header.tsx";
import { linkTo } from "../route.ts";
import { t } from "../settings.ts";
import { trouble, useLibrary } from "./library.ts";

export function ExperimentsScreen({ name }: { name: string }): JSX.Element {
  const view = useLibrary();
  const shown = view?.reports.includes(name) ? name : view?.reports[0];
  return (
    <>
      <Header />
      <main class="page reports">
        {trouble.value && (
          <p class="problem" role="alert">
            {trouble.value}
          </p>
        )}
        {view && !shown && (
          <div class="card vacant">
            <Message icon={FlaskConical} title={t().noReports}>
              <p>{t().noReportsAdvice}</p>
              <code>storyseam experiment pitch-reset CORPUS --out {view.folder}/pitch-reset</code>
            </Message>
          </div>
        )}
        {view && shown && (
          <>
            <nav aria-label={t().experiments}>
              {view.reports.map((report) => (
                <a
                  key={report}
                  href={linkTo("experiments", report)}
                  aria-current={report === shown ? "page" : undefined}
                >
                  {report === "." ? view.folder : report}
                </a>
              ))}
            </nav>
            <iframe
              key={shown}
              class="card"
              title={shown}
              sandbox=""
              src={apiUrl("report", { name: shown })}
            />
          </>
        )}
      </main>
    </>
  );
}
