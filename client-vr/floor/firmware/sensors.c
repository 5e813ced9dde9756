// A sensor board: an ATmega328P at 16 MHz reads 16 force sensors through a 74HC4067 multiplexer,
// and sends them down its serial port. The wiring is in docs/floor-sensors.md.
#include "client-vr/floor/firmware/frame.h"

#include <avr/cpufunc.h>
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

enum {
    SELECT_SHIFT = PD2, // D2 to D5 drive the multiplexer's S0 to S3
    SELECT_PINS = (FRAME_SENSORS - 1) << SELECT_SHIFT,
    JUMPER_PINS = FRAME_BOARDS - 1, // D8 to D12; a jumper to ground is a 1
    LAMP_PIN = 1 << PB5,            // D13
    LAMP_SEQUENCE_BIT = 1 << 8,     // it blinks about once a second
    // A frame's time is cut into slots: two for the header, one a sensor, and two to spare.
    SLOTS = FRAME_SENSORS + 4,
    TIMER_DIVIDER = 8,
};

static volatile uint8_t slots_begun;
static uint16_t check;

ISR(TIMER1_COMPA_vect) {
    slots_begun++;
}

// These two only wake the processor.
EMPTY_INTERRUPT(ADC_vect)

ISR(USART_UDRE_vect) {
    UCSR0B = 1 << TXEN0;
}

// It resets a board that sends no frame for a quarter of a second.
static void start_watchdog(void) {
    MCUSR = 0;
    WDTCSR = 1 << WDCE | 1 << WDE;
    WDTCSR = 1 << WDE | 1 << WDP2;
}

static void start_pins(void) {
    DDRD = SELECT_PINS;
    DDRB = LAMP_PIN;
    PORTB = JUMPER_PINS; // pull-ups
}

static void start_serial(void) {
    UCSR0A = 0;
    UBRR0 = F_CPU / 16 / FRAME_BAUD - 1;
    UCSR0C = 1 << UCSZ01 | 1 << UCSZ00;
    UCSR0B = 1 << TXEN0;
}

// A0 against the supply, clocked at 250 kHz: 52 microseconds a reading.
static void start_converter(void) {
    ADMUX = 1 << REFS0;
    DIDR0 = 1 << ADC0D;
    ADCSRA = 1 << ADEN | 1 << ADIE | 1 << ADPS2 | 1 << ADPS1;
}

static void start_timer(void) {
    TCCR1A = 0;
    TCCR1B = 1 << WGM12 | 1 << CS11;
    OCR1A = F_CPU / TIMER_DIVIDER / FRAME_RATE / SLOTS - 1;
    TIMSK1 = 1 << OCIE1A;
}

// Entered and left with interrupts off. None is taken between sei() and the sleep, so none is
// missed.
static void doze(void) {
    sei();
    sleep_cpu();
    _NOP(); // simavr takes a pending interrupt one instruction later than the chip does
    cli();
}

// A slot that is already due begins at once, so a late one does not slow the rate.
static void await_slot(void) {
    while (!slots_begun) {
        doze();
    }
    slots_begun--;
}

static void send_unchecked(uint8_t byte) {
    while (bit_is_clear(UCSR0A, UDRE0)) {
        UCSR0B |= 1 << UDRIE0;
        doze();
    }
    UDR0 = byte;
}

static void send_byte(uint8_t byte) {
    send_unchecked(byte);
    check = frame_check_byte(check, byte);
}

static void send_word(uint16_t word) {
    send_byte(word & 0xff);
    send_byte(word >> 8);
}

// The next sensor is selected straight after, and settles for the rest of the slot.
static uint16_t read_sensor(uint8_t sensor) {
    ADCSRA |= 1 << ADSC;
    while (bit_is_set(ADCSRA, ADSC)) {
        doze();
    }
    PORTD = (sensor + 1) << SELECT_SHIFT & SELECT_PINS;
    return ADC;
}

static void send_frame(uint16_t sequence) {
    await_slot();
    check = FRAME_CHECK_START;
    send_unchecked(FRAME_MARK_FIRST);
    send_unchecked(FRAME_MARK_SECOND);
    send_byte(~PINB & JUMPER_PINS);
    await_slot();
    send_word(sequence);
    for (int sensor = 0; sensor < FRAME_SENSORS; sensor++) {
        await_slot();
        send_word(read_sensor(sensor));
    }
    send_word(check);
    await_slot();
    await_slot();
}

int main(void) {
    start_watchdog();
    start_pins();
    start_serial();
    start_converter();
    start_timer();
    SMCR = 1 << SE; // idle, in which the timer, the converter and the serial port run
    for (uint16_t sequence = 0;; sequence++) {
        send_frame(sequence);
        PORTB = JUMPER_PINS | (sequence & LAMP_SEQUENCE_BIT ? LAMP_PIN : 0);
        __asm__ volatile("wdr");
    }
}
