package hdfs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"strings"

	krb "github.com/jcmturner/gokrb5/v8/client"
	"github.com/jcmturner/gokrb5/v8/crypto"
	"github.com/jcmturner/gokrb5/v8/gssapi"
	"github.com/jcmturner/gokrb5/v8/iana/keyusage"
	"github.com/jcmturner/gokrb5/v8/spnego"
	"github.com/jcmturner/gokrb5/v8/types"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

// A protection is a SASL security layer, with its bit from RFC 4752.
type protection byte

const (
	authentication protection = 1
	integrity      protection = 2
	privacy        protection = 4
)

const rpcProtection = "hadoop.rpc.protection"

func leastProtection(c *conf.Conf) protection {
	levels := map[string]protection{"integrity": integrity, "privacy": privacy}
	var least protection
	for _, name := range c.Strings(rpcProtection) {
		if level := max(levels[strings.ToLower(name)], authentication); least == 0 || level < least {
			least = level
		}
	}
	return least
}

// What the client writes to a NameNode, one Write each, before its first call.
const (
	writeHeader = iota
	writeNegotiate
	writeInitiate // with the Kerberos ticket
	writeResponse // with the layers that the NameNode offered; it uses the highest
	handshakeWrites
)

// Field numbers and a state from Hadoop's RpcHeader.proto.
const (
	saslStateField = 2
	saslTokenField = 3
	saslWrapState  = 5
)

// A protectedConn signs or encrypts requests as hadoop.rpc.protection demands.
// The client unwraps replies, but by itself would send requests in the clear.
type protectedConn struct {
	net.Conn
	kerberos *krb.Client
	least    protection

	writes     uint64
	saslHeader []byte // the RPC header of every SASL message
	key        types.EncryptionKey
	level      protection
}

func (c *protectedConn) Write(packet []byte) (n int, err error) {
	out := packet
	switch {
	case c.writes == writeInitiate:
		err = c.learnKey(packet)
	case c.writes == writeResponse:
		err = c.learnLevel(packet)
	case c.writes >= handshakeWrites && c.level >= integrity:
		out, err = c.wrap(packet)
	}
	c.writes++
	if err == nil {
		_, err = c.Conn.Write(out)
	}
	if err != nil {
		return 0, err
	}
	return len(packet), nil
}

func (c *protectedConn) learnKey(packet []byte) error {
	header, token := splitSASL(packet)
	var request spnego.KRB5Token
	if err := request.Unmarshal(token); err != nil {
		return fmt.Errorf("find the session key: %w", err)
	}
	_, key, ok := c.kerberos.GetCachedTicket(request.APReq.Ticket.SName.PrincipalNameString())
	if !ok {
		return errors.New("the NameNode's ticket expired during the login")
	}
	c.saslHeader, c.key = bytes.Clone(header), key
	return nil
}

func (c *protectedConn) learnLevel(packet []byte) error {
	_, token := splitSASL(packet)
	var choice gssapi.WrapToken
	if choice.Unmarshal(token, false) != nil || len(choice.Payload) == 0 {
		return errors.New("the login names no security layer")
	}
	if c.level = protection(choice.Payload[0]); c.level < c.least {
		return errors.New("the NameNode offers less protection than " + rpcProtection + " asks for")
	}
	return nil
}

func (c *protectedConn) wrap(packet []byte) ([]byte, error) {
	token, err := c.wrapToken(packet)
	if err != nil {
		return nil, err
	}
	message := protowire.AppendVarint(protowire.AppendTag(nil, saslStateField, protowire.VarintType), saslWrapState)
	message = protowire.AppendBytes(protowire.AppendTag(message, saslTokenField, protowire.BytesType), token)
	body := protowire.AppendBytes(protowire.AppendBytes(nil, c.saslHeader), message)
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...), nil
}

// wrapToken makes the Wrap token of RFC 4121, section 4.2.6.2.
func (c *protectedConn) wrapToken(payload []byte) ([]byte, error) {
	cipher, err := crypto.GetEtype(c.key.KeyType)
	if err != nil {
		return nil, err
	}
	sequence := c.writes - writeResponse
	if c.level < privacy {
		token := gssapi.WrapToken{EC: uint16(cipher.GetHMACBitLength() / 8), SndSeqNum: sequence, Payload: payload}
		if err := token.SetCheckSum(c.key, keyusage.GSSAPI_INITIATOR_SEAL); err != nil {
			return nil, err
		}
		return token.Marshal()
	}
	const sealed = 2
	header := binary.BigEndian.AppendUint64([]byte{0x05, 0x04, sealed, 0xff, 0, 0, 0, 0}, sequence)
	_, encrypted, err := cipher.EncryptMessage(c.key.KeyValue, append(bytes.Clone(payload), header...), keyusage.GSSAPI_INITIATOR_SEAL)
	return append(header, encrypted...), err
}

// splitSASL returns the RPC header and the token of a SASL message, each nil if it has none.
func splitSASL(packet []byte) (header, token []byte) {
	body := packet[min(4, len(packet)):]
	header, n := protowire.ConsumeBytes(body)
	message, _ := protowire.ConsumeBytes(body[max(n, 0):])
	token, _ = protowire.ConsumeBytes(field(message, saslTokenField))
	return header, token
}
