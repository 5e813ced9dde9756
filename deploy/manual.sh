#!/bin/sh
# Usage: manual.sh PROGRAM FOLDER
# Writes a program's man pages from its own --help, so that the two cannot differ.
set -eu
program=$1
folder=$2
name=$(basename "$program")
version=$("$program" --version | cut -d ' ' -f 2)

# Takes the page's name, its one-line summary, the pages to refer to, and the words that print help.
write_page() {
    printf '[NAME]\n%s \\- %s\n[SEE ALSO]\n%s\n' "$1" "$2" "$3" >"$folder/$1.include"
    help2man --no-info --source="Knoll $version" --manual='Knoll Manual' --version-string="$version" \
        --include="$folder/$1.include" --help-option="$4" --output="$folder/$1.1" "$program"
    rm "$folder/$1.include"
}

commands() {
    "$program" --help | sed -nE 's/^  ([a-z-]+) +/\1 /p'
}

write_server_pages() {
    pages=$(commands | sed -E 's/ .*/(1),/; s/^/knoll-/')
    write_page knoll 'one terrain that many people shape at once' \
        "$pages knoll-vr(1), knoll-floor(1)" --help
    commands | while read -r command summary; do
        write_page "knoll-$command" "$summary" 'knoll(1)' "$command --help"
        # help2man puts the page's name where the program's was, in front of the command's.
        sed -i -E "s/^\.B knoll\\\\?-$command\$/.B knoll/" "$folder/knoll-$command.1"
    done
}

mkdir -p "$folder"
case $name in
knoll) write_server_pages ;;
knoll-vr) write_page "$name" 'sculpt a Knoll world in a headset' 'knoll(1)' --help ;;
knoll-floor) write_page "$name" 'run an interactive floor in a Knoll world' 'knoll(1)' --help ;;
esac
