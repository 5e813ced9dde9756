// The tools' buttons. Those that edit come in groups, of which one is open, or all.
import { signal, useSignal } from "@preact/signals";
import {
  ChevronDown,
  ChevronRight,
  CircleHelp,
  LayoutGrid,
  type LucideIcon,
  Redo2,
  Undo2,
} from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { recall, remember } from "../../base/memory.ts";
import { lookOf } from "../../tools/catalogue.ts";
import type { Tool } from "../../tools/tool.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { blurIfPointed } from "../buttons.tsx";
import { moveFocus } from "../focus.ts";
import { HelpSheet, useHelp } from "../help/sheet.tsx";

type Props = { toolbox: Toolbox };

interface ButtonProps {
  icon: LucideIcon;
  label: string;
  help: string;
  colour?: string;
  keys?: string;
  pressed?: boolean;
  onClick: () => void;
}

/** The button that is pointed at, or that the keyboard has reached. */
const tipped = signal<(ButtonProps & { top: number; left: number }) | null>(null);

function hideTip(): void {
  tipped.value = null;
}

/** It lies outside the toolbar, which would clip it. */
function Tip(): JSX.Element | null {
  if (!tipped.value) return null;
  const { label, help, keys, top, left } = tipped.value;
  return (
    <p class="tool-tip" role="tooltip" style={{ top, left }}>
      <strong>{label}</strong> {keys && <kbd>{keys}</kbd>}
      <span>{help}</span>
    </p>
  );
}

function ToolButton(props: ButtonProps): JSX.Element {
  const { icon: Icon, label, help, colour, keys, pressed, onClick } = props;
  const showTip = ({ currentTarget: button }: JSX.TargetedEvent<HTMLButtonElement>) => {
    const left = button.closest(".toolbar")?.getBoundingClientRect().right ?? 0;
    tipped.value = { ...props, top: button.getBoundingClientRect().top, left };
  };
  const click = (event: JSX.TargetedMouseEvent<HTMLButtonElement>) => {
    blurIfPointed(event);
    hideTip();
    onClick();
  };
  return (
    <button
      type="button"
      class="quiet tool"
      style={{ "--tool": colour }}
      aria-description={help}
      aria-keyshortcuts={keys?.replace("Ctrl", "Control")}
      aria-pressed={pressed}
      onClick={click}
      onPointerEnter={showTip}
      onPointerLeave={hideTip}
      onFocus={showTip}
      onBlur={hideTip}
    >
      <Icon />
      {label}
    </button>
  );
}

function Tools({ toolbox, tools }: Props & { tools: Tool[] }): JSX.Element {
  return (
    <div class="tool-set">
      {tools.map((tool) => (
        <ToolButton
          key={tool.id}
          {...lookOf(tool.id)}
          help={tool.hint}
          keys={tool.shortcut?.toUpperCase()}
          pressed={tool === toolbox.tool.value}
          onClick={() => toolbox.select(tool)}
        />
      ))}
    </div>
  );
}

/** A tool that is taken up by its key, or from the history, opens its group. */
function Groups({ toolbox, showsAll }: Props & { showsAll: boolean }): JSX.Element {
  const inHand = toolbox.groups.find(({ tools }) => tools.includes(toolbox.tool.value))?.name;
  const open = useSignal(inHand);
  useLayoutEffect(() => {
    open.value = inHand ?? open.peek();
  }, [toolbox.tool.value]);
  return (
    <>
      {toolbox.groups.map(({ name, tools }) => {
        const isOpen = showsAll || open.value === name;
        const toggle = (event: JSX.TargetedMouseEvent<HTMLButtonElement>) => {
          blurIfPointed(event);
          open.value = isOpen ? undefined : name;
        };
        return (
          <div key={name} class="tool-group" data-open={isOpen} data-in-hand={name === inHand}>
            {!showsAll && (
              <button type="button" class="quiet heading" aria-expanded={isOpen} onClick={toggle}>
                {name} {isOpen ? <ChevronDown /> : <ChevronRight />}
              </button>
            )}
            <Tools toolbox={toolbox} tools={tools} />
          </div>
        );
      })}
    </>
  );
}

function HistoryButtons({ toolbox }: Props): JSX.Element {
  return (
    <>
      <ToolButton
        icon={Undo2}
        label="Undo"
        help="Takes back your last edit, and nobody else’s"
        keys="Ctrl+Z"
        onClick={() => toolbox.flip("undo")}
      />
      <ToolButton
        icon={Redo2}
        label="Redo"
        help="Brings back what you undid"
        keys="Ctrl+Shift+Z"
        onClick={() => toolbox.flip("redo")}
      />
    </>
  );
}

export function Toolbar({ toolbox }: Props): JSX.Element {
  const showsAll = useSignal(recall("tools") === "all");
  const toggleAll = () => {
    showsAll.value = !showsAll.value;
    remember("tools", showsAll.value ? "all" : "grouped");
  };
  const help = useHelp(toolbox.keymap);
  const list = useRef<HTMLDivElement>(null);
  // Not before the tool's group has opened.
  useEffect(() => {
    list.current
      ?.querySelector("[aria-pressed=true]")
      ?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [toolbox.tool.value]);
  return (
    <>
      <div class="card toolbar" role="toolbar" aria-label="Tools" onKeyDown={moveFocus}>
        <div class="tool-list" ref={list}>
          <Tools toolbox={toolbox} tools={toolbox.basics} />
          <Groups toolbox={toolbox} showsAll={showsAll.value} />
        </div>
        <div class="tool-set standing">
          {toolbox.canEdit && <HistoryButtons toolbox={toolbox} />}
          {toolbox.canEdit && (
            <ToolButton
              icon={LayoutGrid}
              label="All tools"
              help="Shows every group at once"
              colour="var(--line)"
              pressed={showsAll.value}
              onClick={toggleAll}
            />
          )}
          <ToolButton
            icon={CircleHelp}
            label="Help"
            help="Every shortcut and gesture"
            keys="?"
            onClick={help.open}
          />
        </div>
      </div>
      <Tip />
      {help.isOpen && <HelpSheet toolbox={toolbox} onClose={help.close} />}
    </>
  );
}
