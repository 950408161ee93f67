import "./clock.js";
import "./commands.js";
import "./forms.js";
import "./live.js";
import "./writing.js";
