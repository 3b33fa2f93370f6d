// For a page that waits on other people or on the coach: a shared deal, or reviews.
import { keepLive } from "./live-parts.js";

keepLive(location.href);
