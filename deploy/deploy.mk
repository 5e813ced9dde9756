# Installing and packaging. Included by the Makefile at the root, after the programs' rules.

PREFIX ?= /usr/local
SYSTEMD_UNITS ?= $(PREFIX)/lib/systemd/system
PROGRAMS := knoll knoll-vr knoll-floor
MANUAL := $(BUILD)/man
VERSION = $(shell sed -n 's/.*KNOLL_VERSION "\(.*\)"/\1/p' common/base/version.h)

to_bin = $(DESTDIR)$(PREFIX)/bin
to_manual = $(DESTDIR)$(PREFIX)/share/man/man1
to_share = $(DESTDIR)$(PREFIX)/share/knoll
to_docs = $(DESTDIR)$(PREFIX)/share/doc/knoll
to_units = $(DESTDIR)$(SYSTEMD_UNITS)
to_users = $(DESTDIR)$(PREFIX)/lib/sysusers.d

.PHONY: install install-server install-vr install-floor install-firmware uninstall deb
.PHONY: setup-install setup-deb setup-long

test-long: $(BUILD)/knoll-floor | setup-deb setup-long

setup-install setup-deb setup-long: setup-%:
	$(Q)deploy/setup.sh $*

$(MANUAL)/%.written: $(BUILD)/% deploy/manual.sh | setup-install
	@echo "  manual   $*"
	$(Q)rm -rf $(MANUAL)/$* && deploy/manual.sh $< $(MANUAL)/$* && touch $@

# Copies the files $(2) into the folder $(1).
install_files = install -D -m 644 -t '$(1)' $(2)

define install_program
install -D -m 755 -t '$(to_bin)' $(BUILD)/$(1)
$(call install_files,$(to_manual),$(MANUAL)/$(1)/*.1)
endef

# The units of the program $(1), with their paths moved to PREFIX, and its user.
define install_service
$(call install_files,$(to_units),$(2:%=deploy/systemd/%.service))
sed -i 's|^ExecStart=/usr/|ExecStart=$(PREFIX)/|' '$(to_units)/$(1).service'
install -D -m 644 deploy/systemd/$(1).sysusers '$(to_users)/$(1).conf'
$(call install_files,$(to_share),deploy/systemd/$(1).env)
endef

# The clients' own rules add them, where their libraries are there.
install: install-server

install-server: $(MANUAL)/knoll.written
	$(call install_program,knoll)
	$(call install_service,knoll,knoll)
	$(call install_files,$(to_share),docs/study.ini)
	$(call install_files,$(to_share)/scripts,server/script/examples/*.lua)
	$(call install_files,$(to_share)/haproxy,deploy/haproxy/*)
	$(call install_files,$(to_share)/api,proto/openapi.json proto/messages.schema.json)
	$(call install_files,$(to_docs),docs/* $(BUILD)/web/notices.txt)

install-vr: $(MANUAL)/knoll-vr.written
	$(call install_program,knoll-vr)

install-floor: $(MANUAL)/knoll-floor.written $(if $(shell command -v avr-gcc),install-firmware)
	$(call install_program,knoll-floor)
	$(call install_service,knoll-floor,knoll-floor knoll-floor-display)
	@command -v avr-gcc >/dev/null || echo "The firmware needs avr-gcc: make install-firmware adds it."

install-firmware: $(FIRMWARE).hex
	$(call install_files,$(to_share)/firmware,$<)

# Worlds and settings lie elsewhere, and stay.
uninstall:
	rm -f $(PROGRAMS:%='$(to_bin)/%') '$(to_manual)/knoll.1' '$(to_manual)'/knoll-*.1
	rm -f $(patsubst deploy/systemd/%,'$(to_units)/%',$(wildcard deploy/systemd/*.service))
	rm -f '$(to_users)/knoll.conf' '$(to_users)/knoll-floor.conf'
	rm -rf '$(to_share)' '$(to_docs)'

# Debian's tools want their folder at the top of a tree, so they get a tree of their own.
PACKAGING := $(BUILD)/deb/packaging
RELEASE_DATE = $(shell git log -1 --format=%cD 2>/dev/null || date -R)

deb: | setup-build setup-install setup-deb setup-floor setup-firmware
	$(Q)rm -rf $(PACKAGING) && mkdir -p $(PACKAGING) && cp -r deploy/debian $(PACKAGING)/
	$(Q)sed -i 's/@VERSION@/$(VERSION)/; s/@DATE@/$(RELEASE_DATE)/' $(PACKAGING)/debian/changelog
	$(Q)cd $(PACKAGING) && env -u MAKEFLAGS -u MAKELEVEL KNOLL_SOURCE='$(CURDIR)' \
	    dpkg-buildpackage --build=binary --no-sign
	@ls $(BUILD)/deb/*.deb
