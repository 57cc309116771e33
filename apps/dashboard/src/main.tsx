import { render } from "preact";
import { ExperimentsScreen } from "./library/experiments-screen.tsx";
import { LibraryScreen } from "./library/library-screen.tsx";
import { DropZone } from "./library/uploads.tsx";
import { Notices } from "./notices.tsx";
import { RecordingScreen } from "./recording/recording-screen.tsx";
import { route } from "./route.ts";

function App() {
  const { screen, name } = route.value;
  return (
    <>
      {screen === "library" && <LibraryScreen />}
      {screen === "experiments" && <ExperimentsScreen name={name} />}
      {screen === "recording" && <RecordingScreen key={name} name={name} />}
      <DropZone />
      <Notices />
    </>
  );
}

render(<App />, document.body);
